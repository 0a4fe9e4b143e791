package io.pinrelay.session.http;

import io.pinrelay.core.InTurn;
import io.pinrelay.core.account.HistoryCall.Page;
import io.pinrelay.core.account.HistoryCall.ReadRollups;
import io.pinrelay.core.history.Ranges;
import io.pinrelay.core.history.Rollup;
import io.pinrelay.session.calls.ExportCalls.Export;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;

/** Streams history. A page is read once the client has taken the last, and is written out off the event loop. */
record Downloads(Homes homes, Transfers transfers) {
    /** The text of one download. */
    interface Layout {
        default String head() {
            return "";
        }

        String rows(String pin, List<Rollup> page);

        default String tail() {
            return "";
        }
    }

    Future<Reply> send(HttpServerResponse response, Export export, Packing packing, Layout layout) {
        String device = export.account() + "-" + export.dashboard() + "-" + export.device();
        return transfers.run(device, () -> {
            response.setChunked(true).putHeader(HttpHeaders.CONTENT_TYPE, packing.type);
            if (packing.fileName != null) {
                response.putHeader(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=" + packing.fileName);
            }
            return write(response, () -> packing.add(layout.head()))
                    .compose(begun ->
                            read(export, (pin, page) -> write(response, () -> packing.add(layout.rows(pin, page)))))
                    .onFailure(cut -> Vertx.currentContext().executeBlocking(packing::finish, false))
                    .compose(all ->
                            write(response, () -> packing.add(layout.tail()).appendBuffer(packing.finish())))
                    .compose(written -> response.end())
                    .map(Reply.DONE);
        });
    }

    /** The pages come from the account's home, which alone has the open interval. */
    private Future<Void> read(Export export, BiFunction<String, List<Rollup>, Future<Void>> take) {
        Ranges history = (series, step, from, to, limit) -> homes.accounts()
                .call(export.account(), new ReadRollups(series, step, from, to, limit))
                .map(Page::unpack);
        return InTurn.each(
                export.series(),
                series -> export.span().read(history, series.id(), page -> take.apply(series.pin(), page)));
    }

    /** A client that has left is no trouble of the server's. */
    private static Future<Void> write(HttpServerResponse response, Callable<Buffer> piece) {
        return Vertx.currentContext()
                .executeBlocking(piece, false)
                .compose(bytes -> response.write(bytes)
                        .recover(gone -> Future.failedFuture(Rejection.bad("The download was broken off."))));
    }
}
