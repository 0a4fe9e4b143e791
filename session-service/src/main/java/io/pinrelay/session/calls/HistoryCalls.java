package io.pinrelay.session.calls;

import io.pinrelay.core.InTurn;
import io.pinrelay.core.account.Basis;
import io.pinrelay.core.account.HistoryCall.EraseHistory;
import io.pinrelay.core.account.HistoryCall.FindSeries;
import io.pinrelay.core.account.HistoryCall.Found;
import io.pinrelay.core.account.HistoryCall.Page;
import io.pinrelay.core.account.HistoryCall.ReadRollups;
import io.pinrelay.core.history.Source;
import io.pinrelay.core.history.Step;
import io.pinrelay.core.history.Telemetry;
import io.pinrelay.core.model.Dashboard;
import io.pinrelay.core.model.Device;
import io.pinrelay.protocol.Pin;
import io.pinrelay.session.live.LiveAccount;
import io.pinrelay.session.live.LiveDashboard;
import io.pinrelay.session.live.LiveDevice;
import io.pinrelay.session.live.PinReader;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The calls that read and erase history. */
record HistoryCalls(Telemetry telemetry) {
    void register(Calls calls) {
        calls.on(FindSeries.class, this::find);
        calls.on(ReadRollups.class, this::read);
        calls.on(EraseHistory.class, HistoryCalls::erase);
    }

    private Future<Found> find(LiveAccount account, FindSeries call) {
        LiveDashboard dashboard = account.dashboard(call.dashboard());
        Dashboard model = dashboard.model();
        Integer only = call.device();
        String pin = call.pin();
        List<Source> sources = new ArrayList<>();
        return InTurn.each(only == null ? dashboard.devices() : List.of(dashboard.device(only)), live -> {
                    Device device = live.model();
                    Future<List<Pin>> pins = pin == null
                            ? pinsOf(live, call.step())
                            : Future.succeededFuture(List.of(keeper(live, pin)));
                    return pins.map(found -> sources.add(Source.of(model, device, found)))
                            .mapEmpty();
                })
                .map(all -> new Found(sources));
    }

    /** Postgres does not know of a pin whose first reading is in the open minute. */
    private Future<List<Pin>> pinsOf(LiveDevice device, Step step) {
        List<Pin> written = PinReader.used(device);
        return telemetry
                .pinsWithHistory(device.model().series(), step)
                .map(stored -> Stream.concat(stored.stream(), written.stream())
                        .distinct()
                        .sorted(Comparator.comparingInt(Pin::index))
                        .toList());
    }

    private Future<Page> read(LiveAccount account, ReadRollups call) {
        return telemetry
                .range(call.series(), call.step(), call.from(), call.to(), call.limit())
                .map(Page::of);
    }

    private static Future<Void> erase(LiveAccount account, EraseHistory call) {
        String pin = call.pin();
        return Documents.edit(account, Basis.any(call.dashboard()), (draft, current) -> {
                    if (pin == null) {
                        draft.eraseHistory(call.device());
                    } else {
                        LiveDevice device = account.dashboard(current.id()).device(call.device());
                        draft.eraseHistory(call.device(), List.of(keeper(device, pin)));
                    }
                })
                .mapEmpty();
    }

    private static Pin keeper(LiveDevice device, String pin) {
        return device.keeper(Parts.pin(device.model(), pin));
    }
}
