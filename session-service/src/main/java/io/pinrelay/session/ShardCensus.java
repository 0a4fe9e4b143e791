package io.pinrelay.session;

import static com.fasterxml.jackson.databind.DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES;
import static java.util.Objects.requireNonNull;

import io.pinrelay.core.account.Census;
import io.pinrelay.core.account.LiveConnection;
import io.pinrelay.core.placement.Inquiries;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.pinrelay.session.live.Home;
import io.pinrelay.session.live.Roll;
import io.vertx.core.Future;
import io.vertx.core.json.Json;
import io.vertx.core.json.jackson.DatabindCodec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Asks a node for its connections, and answers for this one. Questions and pages travel as JSON, and only ever gain fields. */
public final class ShardCensus implements Census {
    private record Question(long after, int enough) {}

    private record Household(long account, List<LiveConnection> connections) {}

    private final Shards shards;
    private final Inquiries inquiries;

    public ShardCensus(Shards shards, Inquiries inquiries) {
        this.shards = shards;
        this.inquiries = inquiries;
        inquiries.answerWith(question -> count(decode(question, Question.class)).map(ShardCensus::encode));
    }

    @Override
    public Future<Page> of(String node, long after, int enough) {
        return inquiries.ask(node, encode(new Question(after, enough))).map(answer -> {
            if (answer.length == 0) {
                throw new Refusal(Status.SERVER_ERROR, "the node runs a release that cannot do this");
            }
            return decode(answer, Page.class);
        });
    }

    /** Each shard brings enough for a whole page, so the lowest accounts of all are among those. */
    private Future<Page> count(Question question) {
        return shards.gather(shard -> households(shard.home(), question)).map(found -> {
            List<LiveConnection> page = new ArrayList<>();
            for (Household household : found.stream()
                    .sorted(Comparator.comparingLong(Household::account))
                    .toList()) {
                page.addAll(household.connections());
                if (page.size() >= question.enough()) {
                    return new Page(page, household.account());
                }
            }
            return new Page(page, null);
        });
    }

    private static List<Household> households(Home home, Question question) {
        List<Household> found = new ArrayList<>();
        long[] accounts = home.accountIds().stream()
                .mapToLong(id -> id)
                .filter(id -> id > question.after())
                .sorted()
                .toArray();
        for (int i = 0, count = 0; i < accounts.length && count < question.enough(); i++) {
            List<LiveConnection> connections = Roll.of(requireNonNull(home.find(accounts[i])));
            found.add(new Household(accounts[i], connections));
            count += connections.size();
        }
        return found;
    }

    private static byte[] encode(Object message) {
        return Json.encodeToBuffer(message).getBytes();
    }

    private static <T> T decode(byte[] message, Class<T> type) {
        try {
            return DatabindCodec.mapper()
                    .readerFor(type)
                    .without(FAIL_ON_UNKNOWN_PROPERTIES)
                    .readValue(message);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
