package io.pinrelay.node.storage;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.util.Set;
import org.postgresql.ds.PGSimpleDataSource;

/** Lends an open transaction to Flyway, which would commit each step, in a form that cannot be ended. */
final class OneTransaction extends PGSimpleDataSource {
    private static final Set<String> ENDINGS = Set.of("commit", "rollback", "setAutoCommit", "close");

    private final Connection lent;

    OneTransaction(Connection transaction) {
        InvocationHandler handler = (proxy, method, arguments) -> {
            try {
                return ENDINGS.contains(method.getName()) ? null : method.invoke(transaction, arguments);
            } catch (InvocationTargetException e) {
                throw e.getTargetException();
            }
        };
        lent = (Connection)
                Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {Connection.class}, handler);
    }

    @Override
    public Connection getConnection() {
        return lent;
    }
}
