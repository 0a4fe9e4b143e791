package io.pinrelay.session.app;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.core.model.Draft;
import io.pinrelay.core.model.Spec;
import io.pinrelay.protocol.Body;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.pinrelay.session.link.Link;
import io.pinrelay.session.live.LiveAccount;
import io.pinrelay.session.live.LiveDashboard;
import io.pinrelay.session.live.Switches;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.zip.DeflaterOutputStream;

/** One request of an app, with the ways to read it and to answer it. The link waits until it is answered. */
record Request(Link link, LiveAccount account, int command, int id, Body body) {
    /** Writes a large answer. It runs on a worker, so it must not touch the account. */
    interface Content {
        void writeTo(DataOutputStream out) throws IOException;
    }

    /** Reads the next field, or the part of it before a dash, as one of the account's dashboards. */
    LiveDashboard dashboard() {
        return account.dashboard(body.numberBeforeDash());
    }

    long widgetId() {
        try {
            return Long.parseLong(body.text());
        } catch (NumberFormatException e) {
            throw Refusal.illegal("not a number");
        }
    }

    /** Reads the rest as JSON of at most this size. */
    ObjectNode json(int maxBytes) {
        if (!body.hasField()) {
            throw Refusal.illegal("the JSON is missing");
        }
        if (body.remaining() > maxBytes) {
            throw Refusal.excessive("the JSON is too large");
        }
        return Spec.parse(body.restAsText());
    }

    Switches switches() {
        return new Switches(account, link, id);
    }

    Future<Void> edit(LiveDashboard dashboard, Consumer<Draft> change) {
        return account.editor().edit(dashboard.id(), change);
    }

    /** The usual command: one edit, then OK. */
    Future<Void> editAndConfirm(LiveDashboard dashboard, Consumer<Draft> change) {
        return edit(dashboard, change).compose(committed -> confirm());
    }

    Future<Void> confirm() {
        return respond(Status.OK);
    }

    Future<Void> respond(Status status) {
        link.respond(id, status);
        return Future.succeededFuture();
    }

    Future<Void> reply(Object text) {
        link.send(command, id, text.toString());
        return Future.succeededFuture();
    }

    Future<Void> replyDeflated(Content content) {
        return Vertx.currentContext()
                .executeBlocking(() -> deflate(content), false)
                .map(bytes -> link.send(command, id, bytes))
                .mapEmpty();
    }

    private static byte[] deflate(Content content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(new DeflaterOutputStream(bytes)))) {
            content.writeTo(out);
        }
        return bytes.toByteArray();
    }
}
