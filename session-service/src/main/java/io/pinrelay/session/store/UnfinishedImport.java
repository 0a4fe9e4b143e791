package io.pinrelay.session.store;

import io.pinrelay.core.storage.Database;
import io.vertx.sqlclient.Tuple;
import java.util.List;

/** The mark of a folder whose boards are not all in. While there is one, no token is called invalid. It blocks. */
public final class UnfinishedImport {
    private static final String BEGIN = """
            with earlier as (delete from session.unfinished_import where folder = $1)
            insert into session.unfinished_import (folder, files) values ($1, $2)""";

    private static final String FINISH = """
            delete from session.unfinished_import
            where not exists (select unnest(files) except select unnest($1::text[]))""";

    private final Database database;
    private final String[] files;

    private UnfinishedImport(Database database, List<String> accountFiles) {
        this.database = database;
        // Their names hold addresses, which must not outlast a deleted account.
        files = accountFiles.stream().map(TokenDirectory::hash).toArray(String[]::new);
    }

    /** The mark stays if this process dies. It takes the place of an earlier one of the same path. */
    public static UnfinishedImport begin(Database database, String folder, List<String> accountFiles) {
        UnfinishedImport mark = new UnfinishedImport(database, accountFiles);
        database.query(BEGIN, Tuple.of(folder).addArrayOfString(mark.files)).await();
        return mark;
    }

    /**
     * Every board is in, and so is every board of an earlier copy: a folder that had no account file which this one
     * lacks. Gives the folders that are still unfinished.
     */
    public List<String> finish() {
        database.query(FINISH, Tuple.tuple().addArrayOfString(files)).await();
        return database
                .query("select folder from session.unfinished_import order by folder", Tuple.tuple())
                .await()
                .stream()
                .map(row -> row.getString("folder"))
                .toList();
    }
}
