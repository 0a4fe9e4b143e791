package io.pinrelay.session.calls;

import static io.vertx.core.Future.succeededFuture;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinrelay.core.account.AddReadings;
import io.pinrelay.core.account.PinValue;
import io.pinrelay.core.account.ReadPin;
import io.pinrelay.core.account.ReadPins;
import io.pinrelay.core.account.SetPinProperties;
import io.pinrelay.core.account.WritePins;
import io.pinrelay.core.model.Property;
import io.pinrelay.protocol.Pin;
import io.pinrelay.session.calls.Turnstile.Visit;
import io.pinrelay.session.live.LiveAccount;
import io.pinrelay.session.live.MessageId;
import io.pinrelay.session.live.PinReader;
import io.pinrelay.session.live.Relay;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;

/** The calls about pins, which all HTTP APIs share. */
final class PinCalls {
    private final Turnstile turnstile;

    private PinCalls(Turnstile turnstile) {
        this.turnstile = turnstile;
    }

    static void register(Calls calls, Turnstile turnstile) {
        PinCalls pins = new PinCalls(turnstile);
        calls.on(ReadPin.class, pins::readOne);
        calls.on(ReadPins.class, pins::readMany);
        calls.on(WritePins.class, pins::write);
        calls.on(SetPinProperties.class, pins::setProperties);
        calls.on(AddReadings.class, pins::addReadings);
    }

    static void setProperties(Visit visit, Pin pin, Map<String, String> properties) {
        properties.forEach(Property::parse);
        properties.forEach((name, value) -> Relay.property(visit.device(), MessageId.API, pin, name, value));
    }

    private Future<PinValue> readOne(LiveAccount account, ReadPin call) {
        Visit visit = turnstile.pass(account, call.device());
        PinValue pin = PinReader.one(visit.device(), visit.pin(call.pin()));
        visit.spendOnAnswer(pin.value().length());
        return succeededFuture(pin);
    }

    /** Its pins do not count one by one, as those of a device's sync do not. */
    private Future<ReadPins.Answer> readMany(LiveAccount account, ReadPins call) {
        Visit visit = turnstile.pass(account, call.device());
        List<PinValue> pins = call.pins().isEmpty()
                ? PinReader.all(visit.device())
                : call.pins().stream()
                        .map(name -> PinReader.one(visit.device(), visit.pin(name)))
                        .toList();
        visit.spendOnAnswer(pins.stream().mapToInt(pin -> pin.value().length()).sum());
        return succeededFuture(new ReadPins.Answer(pins));
    }

    private Future<WritePins.Answer> write(LiveAccount account, WritePins call) {
        List<WritePins.Write> writes = call.writes();
        Visit visit = turnstile.pass(account, call.device(), writes.size());
        Pin[] pins = new Pin[writes.size()];
        byte[][] values = new byte[writes.size()][];
        for (int i = 0; i < pins.length; i++) {
            pins[i] = visit.pin(writes.get(i).pin());
            values[i] = Relay.fitting(pins[i], writes.get(i).value().getBytes(UTF_8));
        }
        boolean delivered = true;
        for (int i = 0; i < pins.length; i++) {
            delivered &= Relay.fromApi(visit.device(), pins[i], values[i], visit.now());
        }
        return succeededFuture(new WritePins.Answer(delivered));
    }

    private Future<Void> setProperties(LiveAccount account, SetPinProperties call) {
        Visit visit = turnstile.pass(account, call.device(), call.properties().size());
        setProperties(visit, visit.pin(call.pin()), call.properties());
        return succeededFuture();
    }

    /** The readings themselves have a far tighter quota of their own. */
    private Future<Void> addReadings(LiveAccount account, AddReadings call) {
        Visit visit = turnstile.pass(account, call.device());
        Relay.backdated(visit.device(), visit.pin(call.pin()), call.readings(), visit.now());
        return succeededFuture();
    }
}
