package io.pinrelay.session.link;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.core.Capacity;
import io.pinrelay.session.live.Ending;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(VertxExtension.class)
class LoopTest {
    private final List<String> closed = new ArrayList<>();

    @Test
    void theOldestStrangerMakesRoomAndThoseWhoLoggedInStay(Vertx vertx) {
        Loop loop = new Loop(vertx.getOrCreateContext(), InstantSource.system(), new Capacity(2, 1000));
        Watched member = caller("member", 0);
        loop.addStranger(member);
        loop.addMember(member);

        List.of("first", "second", "third", "fourth").forEach(name -> loop.addStranger(caller(name, 0)));

        assertThat(closed).containsExactly("first", "second");
    }

    @Test
    void thoseThatHoldTheMostAreClosedUntilTheRestFit(Vertx vertx) {
        Loop loop = new Loop(vertx.getOrCreateContext(), InstantSource.system(), new Capacity(2, 1000));
        loop.addMember(caller("small", 100));
        loop.addMember(caller("large", 700));
        loop.addMember(caller("medium", 200));
        loop.hoards().moved(1000);
        assertThat(closed).isEmpty();

        loop.addStranger(caller("largest", 900));
        loop.addMember(caller("last", 300));
        loop.hoards().moved(1200);

        assertThat(closed).containsExactly("largest", "large");
    }

    private Watched caller(String name, long held) {
        return new Watched() {
            @Override
            public long heldBytes() {
                return held;
            }

            @Override
            public boolean hasExpired(long now) {
                return false;
            }

            @Override
            public void abort(Ending why) {
                closed.add(name);
            }
        };
    }
}
