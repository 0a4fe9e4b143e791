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
        Ranges history = (series, step, from, to, limit) -> homes.accounts()
                .call(export.account(), new ReadRollups(series, step, from, to, limit))
                .map(Page::unpack);
        String device = export.account() + "-" + export.dashboard() + "-" + export.device();
        return transfers.run(device, () -> {
            response.setChunked(true).putHeader(HttpHeaders.CONTENT_TYPE, packing.type);
            if (packing.fileName != null) {
                response.putHeader(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=" + packing.fileName);
            }
            return write(response, () -> packing.add(layout.head()))
                    .compose(begun -> InTurn.each(
                            export.series(),
                            series -> export.span()
                                    .read(
                                            history,
                                            series.id(),
                                            page -> write(
                                                    response, () -> packing.add(layout.rows(series.pin(), page))))))
                    .onFailure(cut -> Vertx.currentContext().executeBlocking(packing::finish, false))
                    .compose(read ->
                            write(response, () -> packing.add(layout.tail()).appendBuffer(packing.finish())))
                    .compose(written -> response.end())
                    .map(Reply.DONE);
        });
    }

    /** A client that has left is no trouble of the server's. */
    private static Future<Void> write(HttpServerResponse response, Callable<Buffer> piece) {
        return Vertx.currentContext()
                .executeBlocking(piece, false)
                .compose(bytes -> response.write(bytes)
                        .recover(gone -> Future.failedFuture(Rejection.bad("The download was broken off."))));
    }
}
