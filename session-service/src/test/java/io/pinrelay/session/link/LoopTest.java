package io.pinrelay.session.link;

import static org.assertj.core.api.Assertions.assertThat;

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
        Loop loop = new Loop(vertx.getOrCreateContext(), InstantSource.system(), 2);
        Watched member = caller("member");
        loop.addStranger(member);
        loop.addMember(member);

        List.of("first", "second", "third", "fourth").forEach(name -> loop.addStranger(caller(name)));

        assertThat(closed).containsExactly("first", "second");
    }

    private Watched caller(String name) {
        return new Watched() {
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
