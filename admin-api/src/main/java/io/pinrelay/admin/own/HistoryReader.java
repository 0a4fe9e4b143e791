package io.pinrelay.admin.own;

import io.pinrelay.admin.api.ApiRequest;
import io.pinrelay.core.InTurn;
import io.pinrelay.core.account.HistoryCall.FindSeries;
import io.pinrelay.core.account.HistoryCall.Found;
import io.pinrelay.core.account.HistoryCall.Page;
import io.pinrelay.core.account.HistoryCall.ReadRollups;
import io.pinrelay.core.history.CsvExport;
import io.pinrelay.core.history.Ranges;
import io.pinrelay.core.history.Rollup;
import io.pinrelay.core.history.Source;
import io.pinrelay.core.history.Span;
import io.pinrelay.core.history.Step;
import io.vertx.core.Future;
import java.util.List;

/** The caller's history, as its home has it. Each page is a call of its own, so a download outlasts a move. */
record HistoryReader(Home home, ApiRequest request) implements Ranges {
    Future<List<Source>> find(FindSeries which) {
        return home.call(request, which).map(Found::sources);
    }

    @Override
    public Future<List<Rollup>> range(long series, Step step, long from, long to, int limit) {
        return home.call(request, new ReadRollups(series, step, from, to, limit))
                .map(Page::unpack);
    }

    Future<Void> writeCsv(List<Source> sources, Span span, CsvExport.Out out) {
        CsvExport csv = new CsvExport(this, span, out);
        return csv.writeHeader().compose(written -> InTurn.each(sources, csv::write));
    }
}
