package io.pinrelay.session.live;

import com.google.protobuf.ByteString;
import io.pinrelay.core.Trouble;
import io.pinrelay.core.jobs.Job;
import io.pinrelay.core.model.TargetPin;
import io.pinrelay.core.placement.NotHome;
import io.pinrelay.protocol.Pin;
import io.pinrelay.session.rules.Action;
import io.pinrelay.session.rules.Rule;
import io.pinrelay.session.rules.Schedule;
import io.pinrelay.session.store.Cell;
import io.pinrelay.session.store.Firings;
import io.pinrelay.session.store.PinState;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Fires a dashboard's timers and time rules. Each firing is first claimed in Postgres, together with its values and jobs,
 * so it happens once whichever nodes the account passes through.
 */
final class Timetable {
    /** How late a firing is still made up. */
    static final long MAKE_UP_MILLIS = 60_000;

    /** Enough to tell an outage of Postgres from a pause of this node. */
    private static final int FAILURES_OF_AN_OUTAGE = 3;

    private static final Trouble UNCLAIMED = new Trouble(Timetable.class, "Cannot claim a timer's firing");

    private record Due(Rule rule, long instant, long claimant, List<Job> jobs) {}

    private record Write(long claimant, LiveTarget target, Pin pin, String value) {
        Cell cell() {
            PinState state = target.state(pin).toBuilder()
                    .setValue(ByteString.copyFromUtf8(value))
                    .setCommanded(true)
                    .build();
            return target.account.cell(target.key, pin.index(), true, state);
        }
    }

    private final LiveDashboard dashboard;
    private final LiveAccount account;
    private final List<Due> due = new ArrayList<>();
    private List<Rule> rules = List.of();

    /** Every firing up to here is in {@link #due}, or over. */
    private long cursor;

    private long next;
    private int failures;
    private Future<?> claiming = Future.succeededFuture();

    Timetable(LiveDashboard dashboard) {
        this.dashboard = dashboard;
        account = dashboard.account;
        // A timer does not reach back to before it was set.
        cursor = dashboard.model().updatedAt();
    }

    /** To be called before an edit takes effect, so that the old rules fire up to it and the new ones from it on. */
    void catchUp(long now) {
        // After the clock was set back, the claims keep firings from being repeated.
        if (now >= next || now < cursor) {
            long from = Math.clamp(cursor, now - MAKE_UP_MILLIS, now);
            for (Rule rule : rules) {
                long instant = schedule(rule).after(from);
                if (instant <= now && !rule.devices().isEmpty() && !isDue(rule, instant)) {
                    List<Job> jobs = dashboard
                            .device(rule.devices().getFirst())
                            .composer(now)
                            .notices(rule, "");
                    due.add(new Due(rule, instant, ThreadLocalRandom.current().nextLong(), jobs));
                }
            }
            // Times that the clocks skip share one instant.
            due.sort(Comparator.comparingLong(Due::instant)
                    .thenComparing(firing -> schedule(firing.rule()).time()));
            plan(now);
        }
        cursor = now;
    }

    void rewire() {
        rules = dashboard.rules().triggeredBy(Schedule.class);
        plan(cursor);
    }

    void tick(long now) {
        catchUp(now);
        if (!due.isEmpty() && claiming.isComplete()) {
            giveUpOnPostgres(now);
            claim(List.copyOf(due));
        }
    }

    /** Tries what is due by now. The account's next home makes up the rest. */
    Future<?> finish() {
        return claiming.transform(earlier -> {
            tick(account.home.clock.millis());
            return claiming.mapEmpty();
        });
    }

    private boolean isDue(Rule rule, long instant) {
        return due.stream().anyMatch(firing -> firing.rule().id() == rule.id() && firing.instant() == instant);
    }

    private void plan(long from) {
        next = rules.stream()
                .mapToLong(rule -> schedule(rule).after(from))
                .min()
                .orElse(Long.MAX_VALUE);
    }

    /** A valve must close even in an outage. It is safe unclaimed once it is too late for another node to make up. */
    private void giveUpOnPostgres(long now) {
        List<Due> late = due.stream()
                .filter(firing -> now - firing.instant() >= MAKE_UP_MILLIS)
                .toList();
        if (failures >= FAILURES_OF_AN_OUTAGE) {
            due.removeAll(late);
            for (Due firing : late) {
                fire(firing);
                firing.jobs().forEach(dashboard.automation.dispatch::submit);
            }
        }
    }

    private void claim(List<Due> firings) {
        if (firings.isEmpty()) {
            return;
        }
        Map<Long, List<Cell>> cells = cells(firings);
        List<Firings.Firing> wanted = firings.stream()
                .map(firing -> new Firings.Firing(
                        dashboard.id(),
                        firing.rule().id(),
                        firing.instant(),
                        firing.claimant(),
                        cells.getOrDefault(firing.claimant(), List.of()),
                        firing.jobs()))
                .toList();
        claiming = account.home.firings.claim(account.tenure, wanted).andThen(granted -> {
            if (granted.succeeded()) {
                failures = 0;
                due.removeAll(firings);
                firings.stream()
                        .filter(firing -> granted.result().contains(firing.claimant()))
                        .forEach(this::fire);
            } else if (granted.cause() instanceof NotHome) {
                account.home.evict(account);
            } else {
                failures++;
                UNCLAIMED.report(granted.cause());
            }
        });
    }

    private void fire(Due firing) {
        if (account.home.holds(account) && dashboard.equals(account.findDashboard(dashboard.id()))) {
            targets(firing.rule()).forEach(target -> dashboard.automation.act(firing.rule(), target, MessageId.TIMER));
        }
    }

    /** The pins as the firings will leave them, each under the claimant of the last firing that writes it. */
    private Map<Long, List<Cell>> cells(List<Due> firings) {
        Map<TargetPin, Write> last = new HashMap<>();
        for (Due firing : firings) {
            targets(firing.rule())
                    .forEach(target -> firing.rule()
                            .actions(Action.SetPin.class)
                            .forEach(action -> {
                                Pin pin = target.keeper(action.pin());
                                last.put(
                                        new TargetPin(target.id, pin),
                                        new Write(firing.claimant(), target, pin, action.value()));
                            }));
        }
        return last.values().stream()
                .collect(Collectors.groupingBy(Write::claimant, Collectors.mapping(Write::cell, Collectors.toList())));
    }

    /** Those that no edit has deleted since. */
    private Stream<LiveTarget> targets(Rule rule) {
        return Stream.concat(Stream.ofNullable(rule.tag()), rule.devices().stream())
                .flatMap(id -> Stream.ofNullable(dashboard.target(id)));
    }

    private static Schedule schedule(Rule rule) {
        return (Schedule) rule.trigger();
    }
}
