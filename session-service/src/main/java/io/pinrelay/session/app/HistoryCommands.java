package io.pinrelay.session.app;

import io.pinrelay.core.Limits;
import io.pinrelay.core.history.Rollup;
import io.pinrelay.core.history.Telemetry;
import io.pinrelay.core.model.Chart;
import io.pinrelay.protocol.Body;
import io.pinrelay.protocol.Pin;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.pinrelay.session.live.LiveDashboard;
import io.pinrelay.session.live.LiveDevice;
import io.pinrelay.session.live.Point;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Reading and erasing the history behind charts. */
final class HistoryCommands {

    private record Source(LiveDevice device, Pin pin) {}

    /** A line of a chart, with one source for each device of its target. */
    private record Line(List<Source> sources, String function) {}

    private HistoryCommands() {}

    /** {@code dashboard[-target]·widget·period[·page]} */
    static Future<Void> read(Request request, Telemetry telemetry) {
        LiveDashboard dashboard = request.dashboard();
        List<Line> lines = lines(request, dashboard);
        List<Source> sources =
                lines.stream().flatMap(line -> line.sources().stream()).toList();
        String periodName = request.body().text();
        int page = request.body().remaining() > 0 ? request.body().number() : 0;
        if (page < 0) {
            throw Refusal.illegal("pages count from 0");
        }
        if (periodName.equals("LIVE")) {
            List<List<Point>> recent = sources.stream()
                    .map(source -> page == 0 ? source.device().recentReadings(source.pin()) : List.<Point>of())
                    .toList();
            return reply(request, dashboard.id(), lines, recent, Limits.LIVE_POINTS, 0);
        }
        Period period = Period.named(periodName);
        int skip = (int) Math.min((long) page * period.points, Integer.MAX_VALUE / 2);
        // A tag's devices have different gaps, so its pages can be told only from the merged line.
        int skipMerged = lines.stream().anyMatch(line -> line.sources().size() > 1) ? skip : 0;
        int wanted = period.points + skipMerged;
        if ((long) sources.size() * wanted > Limits.HISTORY_POINTS) {
            throw new Refusal(Status.QUOTA_EXCEEDED, "too many points at once");
        }
        List<Long> series = sources.stream()
                .map(source -> source.device().model().series().of(source.pin()))
                .toList();
        return telemetry
                .latest(series, period.step, wanted, skip - skipMerged)
                .compose(rollups -> reply(
                        request,
                        dashboard.id(),
                        lines,
                        rollups.stream().map(HistoryCommands::means).toList(),
                        period.points,
                        skipMerged));
    }

    /** {@code dashboard[-target]·widget} */
    static Future<Void> eraseChart(Request request) {
        LiveDashboard dashboard = request.dashboard();
        var pinsByDevice = lines(request, dashboard).stream()
                .flatMap(line -> line.sources().stream())
                .collect(Collectors.groupingBy(
                        source -> source.device().model().id(), Collectors.mapping(Source::pin, Collectors.toSet())));
        return request.editAndConfirm(dashboard, draft -> pinsByDevice.forEach(draft::eraseHistory));
    }

    /** {@code dashboard-device[·v1·v2…]}, or {@code dashboard-*} */
    static Future<Void> eraseDevices(Request request) {
        LiveDashboard dashboard = request.dashboard();
        Body body = request.body();
        if (!body.followsDash()) {
            throw Refusal.illegal("which device?");
        }
        String which = body.text();
        List<LiveDevice> devices = which.equals("*")
                ? dashboard.devices()
                : List.of(dashboard.device(Body.of(which).number()));
        List<Pin> pins = new ArrayList<>();
        while (body.remaining() > 0) {
            pins.add(Pin.named(body.text()));
        }
        return request.editAndConfirm(dashboard, draft -> {
            for (LiveDevice device : devices) {
                if (pins.isEmpty()) {
                    draft.eraseHistory(device.model().id());
                } else {
                    draft.eraseHistory(device.model().id(), pins);
                }
            }
        });
    }

    private static List<Line> lines(Request request, LiveDashboard dashboard) {
        boolean ownTargets = !request.body().followsDash();
        int target = ownTargets ? 0 : request.body().number();
        return Chart.of(dashboard.model().widget(request.widgetId())).lines().stream()
                .map(line -> new Line(sources(dashboard, ownTargets ? line.target() : target, line), line.function()))
                .toList();
    }

    private static List<Source> sources(LiveDashboard dashboard, int target, Chart.Line line) {
        Pin pin = line.pin();
        return pin == null
                ? List.of()
                : dashboard.receivers(target).stream()
                        .map(device -> new Source(device, device.keeper(pin)))
                        .toList();
    }

    private static List<Point> means(List<Rollup> rollups) {
        return rollups.stream()
                .map(rollup -> new Point(rollup.time(), rollup.mean()))
                .toList();
    }

    /** @param points of each source of each line, in order */
    private static Future<Void> reply(
            Request request, int dashboard, List<Line> lines, List<List<Point>> points, int count, int skip) {
        return Vertx.currentContext()
                .executeBlocking(() -> merge(lines, points, count, skip), false)
                .compose(merged -> merged.stream().allMatch(List::isEmpty)
                        ? request.respond(Status.NO_DATA)
                        : request.replyDeflated(out -> {
                            out.writeInt(dashboard);
                            for (List<Point> line : merged) {
                                write(line, out);
                            }
                        }));
    }

    private static List<List<Point>> merge(List<Line> lines, List<List<Point>> points, int count, int skip) {
        List<List<Point>> merged = new ArrayList<>();
        int first = 0;
        for (Line line : lines) {
            int end = first + line.sources().size();
            merged.add(Merge.of(points.subList(first, end), line.function(), count, skip));
            first = end;
        }
        return merged;
    }

    private static void write(List<Point> line, DataOutputStream out) throws IOException {
        out.writeInt(line.size());
        for (Point point : line) {
            out.writeDouble(point.value());
            out.writeLong(point.time());
        }
    }
}
