package io.pinrelay.chaos;

import static io.pinrelay.e2e.client.Dashboards.widget;
import static io.pinrelay.e2e.client.Rules.eventor;
import static io.pinrelay.e2e.client.Rules.push;
import static io.pinrelay.e2e.client.Rules.rule;
import static io.pinrelay.e2e.client.Rules.secondOfUtcDay;
import static java.time.temporal.ChronoUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.chaos.Diary.Sent;
import io.pinrelay.cluster.rig.Member;
import io.pinrelay.cluster.rig.Owner;
import io.pinrelay.cluster.rig.Pair;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Client;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Endpoint;
import io.pinrelay.e2e.client.Frame;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.IntPredicate;

/** An account in steady use, by a device and an app that enter by any node and come back when they lose it. */
final class Household {
    static final int FIRST_WIDGET = 1_000;
    static final Duration PACE = Duration.ofMillis(200);

    private static final int ROUNDS_PER_JOB = 26;
    private static final int ROUNDS_PER_EDIT = 25;
    private static final int TIMERS = 60;
    private static final int REQUEST = 7;
    private static final int OK = 200;
    private static final int INVALID_TOKEN = 9;

    /** Longer than a login waits for a takeover, and than an edit waits for a frozen Postgres. */
    private static final int PATIENCE_MILLIS = 12_000;

    final Owner owner;
    final Member region;

    /** The household's thread owns it until {@link #stop}. */
    final Diary diary;

    private final Random random;
    private final CountDownLatch stopping = new CountDownLatch(1);
    private final Thread thread = Thread.ofPlatform().daemon().unstarted(this::live);
    private volatile Instant lastMeeting = Instant.MIN;

    Household(Owner owner, long seed) {
        this.owner = owner;
        region = owner.home();
        diary = new Diary(owner.id());
        random = new Random(seed);
    }

    /** Spreads timers over the time that the run is expected to take, and begins. */
    void start(Duration length) {
        Instant first = Instant.now().plusSeconds(5 + random.nextInt(5)).truncatedTo(SECONDS);
        for (int i = 0; i < TIMERS; i++) {
            Instant due = first.plus(length.multipliedBy(i).dividedBy(TIMERS)).truncatedTo(SECONDS);
            diary.timers.put("timer %d of account %d".formatted(i, owner.id()), due);
        }
        String[] rules = diary.timers.entrySet().stream()
                .map(timer -> rule(
                        "triggerTime: {time: %d}".formatted(secondOfUtcDay(timer.getValue())), push(timer.getKey())))
                .toArray(String[]::new);
        try (App app = owner.app(region)) {
            app.ok(33, "1·" + eventor(rules));
        }
        // On a slow machine the first were due before they were set, which means tomorrow.
        Instant set = Instant.now();
        diary.timers.values().removeIf(due -> !due.isAfter(set));
        thread.start();
    }

    boolean hasMetSince(Instant time) {
        return lastMeeting.isAfter(time);
    }

    void stop() throws InterruptedException {
        stopping.countDown();
        thread.join();
    }

    /** Looks at the button once more, and gives the number in the plain value. */
    int lookAgain() {
        return owner.askThrough(region, pair -> {
            lookAtButton(pair.device());
            return numberOn(pair.device(), 2);
        });
    }

    private void live() {
        while (rests()) {
            try (Device device = new Device(socket(false));
                    App app = new App(socket(true))) {
                int status = statusOf(device, 29, owner.token());
                diary.tokenCalledInvalid += status == INVALID_TOKEN ? 1 : 0;
                assertThat(status).isEqualTo(OK);
                assertThat(statusOf(device, 17, "h-beat·300·buff-in·1024")).isEqualTo(OK);
                assertThat(statusOf(app, 2, owner.credentials().login())).isEqualTo(OK);
                lookAtButton(device);
                while (rests()) {
                    playRound(device, app);
                }
            } catch (AssertionError | UncheckedIOException _) {
                // A connection has ended or fallen silent. The diary shows what that left unanswered.
            }
        }
    }

    private void playRound(Device device, App app) {
        int round = diary.readings.size();
        Frame value = Frame.of(20, 3, "vw·2·#" + round);
        note(diary.readings, n -> {
            device.send(Frame.of(20, 2, "vw·%d·%d".formatted(Readings.pin(n).number(), Readings.value(n))), value);
            return statusOf(device, 6, "") == OK;
        });
        Pair.skipTo(app, Frame.of(20, 3, "1-0·" + value.text()));
        note(diary.commands, n -> {
            app.send(20, 5, "1-0·vw·1·#" + n);
            Pair.skipTo(device, Frame.of(20, 5, "vw·1·#" + n));
            return true;
        });
        lastMeeting = Instant.now();
        diary.meetings.add(lastMeeting);
        if (round % ROUNDS_PER_JOB == 0) {
            note(diary.jobs, n -> statusOf(device, 12, diary.jobText(n)) == OK);
        }
        if (round % ROUNDS_PER_EDIT == 0) {
            note(diary.edits, n -> statusOf(app, 33, "1·" + widget("GAUGE", FIRST_WIDGET + n, "")) == OK);
        }
    }

    private void lookAtButton(Device device) {
        Instant at = Instant.now();
        diary.sightings.add(new Diary.Sighting(numberOn(device, 1), at));
    }

    private static int numberOn(Device device, int pin) {
        device.send(16, 4, "vr·" + pin);
        return device.drain().stream()
                .filter(frame -> frame.id() == 4 && frame.text().contains("#"))
                .mapToInt(frame -> Integer.parseInt(frame.text().replaceFirst(".*#", "")))
                .findFirst()
                .orElse(-1);
    }

    private static void note(List<Sent> list, IntPredicate attempt) {
        int number = list.size();
        list.add(new Sent(number, null));
        if (attempt.test(number)) {
            list.set(number, new Sent(number, Instant.now()));
        }
    }

    private static int statusOf(Client client, int command, String body) {
        client.send(command, REQUEST, body);
        Frame answer = client.receive();
        while (answer.command() != 0 || answer.id() != REQUEST) {
            answer = client.receive();
        }
        return answer.status();
    }

    private Socket socket(boolean tls) {
        List<Member> nodes = owner.cluster().members();
        Endpoint entry = nodes.get(random.nextInt(nodes.size())).endpoint();
        Socket socket = entry.connect(new Socket(), entry.port(tls));
        try {
            socket.setSoTimeout(PATIENCE_MILLIS);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return tls ? entry.secure(socket) : socket;
    }

    /** Keeps the pace. False once it is to stop. */
    private boolean rests() {
        try {
            return !stopping.await(PACE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException _) {
            return false;
        }
    }
}
