package io.pinrelay.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;
import net.jqwik.api.constraints.IntRange;

@PropertyDefaults(tries = 300)
class FrameDecoderTest {
    private static final String SEED = "20";
    private static final int MAX_BODY = 10_000;

    /** A response if its command says so, with {@code size} as its status. */
    record Frame(int command, int id, int size) {
        byte[] body() {
            byte[] body = new byte[command == Command.RESPONSE ? 0 : size];
            new Random(id).nextBytes(body);
            return body;
        }

        String heard() {
            return command == Command.RESPONSE
                    ? Conversation.response(id, size)
                    : Conversation.frame(command, id, body());
        }
    }

    @Provide
    Arbitrary<List<Frame>> frames() {
        Arbitrary<Integer> commands = Arbitraries.oneOf(Arbitraries.just(Command.RESPONSE), between(1, 255));
        Arbitrary<Integer> sizes =
                Arbitraries.frequencyOf(Tuple.of(15, between(0, 40)), Tuple.of(1, between(8_190, MAX_BODY)));
        return Combinators.combine(commands, between(0, 0xFFFF), sizes)
                .as(Frame::new)
                .list()
                .ofMaxSize(12);
    }

    /** Mostly small bytes, since others announce a body past the limit and end the stream at once. */
    @Provide
    Arbitrary<byte[]> noise() {
        return Arbitraries.oneOf(Arbitraries.just((byte) 0), Arbitraries.of((byte) 0, (byte) 3), Arbitraries.bytes())
                .array(byte[].class)
                .ofMaxSize(300);
    }

    @Example
    void headersAreBigEndian() {
        byte[] device = HexFormat.of().parseHex("14" + "0102" + "0001" + "ff" + "00" + "fffe" + "00c8");
        byte[] app = HexFormat.of().parseHex("14" + "0102" + "00000001" + "ff" + "00" + "fffe" + "000000c8");

        for (Framing framing : Framing.values()) {
            Conversation conversation = new Conversation(framing, MAX_BODY);
            conversation.feed(framing == Framing.DEVICE ? device : app);
            assertThat(conversation.heard).containsExactly("frame 20 #258 ff", "response #65534 200");
        }
    }

    @Property(seed = SEED)
    void aCutAtAnyByteGivesTheSameFrames(@ForAll Framing framing) {
        List<Frame> frames = List.of(new Frame(20, 1, 9), new Frame(0, 2, 200), new Frame(6, 3, 0));
        byte[] stream = encode(framing, frames);
        for (int cut = 0; cut <= stream.length; cut++) {
            Conversation conversation = new Conversation(framing, MAX_BODY);
            conversation.feed(Arrays.copyOf(stream, cut));
            conversation.feed(Arrays.copyOfRange(stream, cut, stream.length));
            assertThat(conversation.heard).isEqualTo(heard(frames));
        }
    }

    @Property(seed = SEED)
    void anySplitGivesTheSameFrames(
            @ForAll Framing framing, @ForAll("frames") List<Frame> frames, @ForAll Random random) {
        Conversation conversation = new Conversation(framing, MAX_BODY);

        split(encode(framing, frames), random).forEach(conversation::feed);

        assertThat(conversation.heard).isEqualTo(heard(frames));
        assertThat(conversation.buffersHeld()).isZero();
    }

    @Property(seed = SEED)
    void pausesFromInsideAndOutsideOnlyDelayFrames(
            @ForAll Framing framing, @ForAll("frames") List<Frame> frames, @ForAll Random random) {
        Conversation conversation = new Conversation(framing, MAX_BODY);
        AtomicBoolean paused = new AtomicBoolean();
        Runnable meddle = () -> {
            for (int times = random.nextInt(3); times > 0; times--) {
                paused.set(random.nextBoolean());
                if (paused.get()) {
                    conversation.decoder.pause();
                } else {
                    conversation.decoder.resume();
                }
            }
        };
        conversation.reaction = () -> {
            assertThat(paused).isFalse();
            meddle.run();
        };

        for (byte[] piece : split(encode(framing, frames), random)) {
            conversation.feed(piece);
            assertThat(conversation.fed).allMatch(buffer -> buffer.refCnt() == 0);
            meddle.run();
            assertThat(conversation.decoder.isPaused()).isEqualTo(paused.get());
        }
        while (paused.getAndSet(false)) {
            conversation.decoder.resume();
        }

        assertThat(conversation.heard).isEqualTo(heard(frames));
        assertThat(conversation.buffersHeld()).isZero();
    }

    @Property(seed = SEED)
    void aCloseFromInsideMakesThatFrameTheLast(
            @ForAll Framing framing,
            @ForAll("frames") List<Frame> frames,
            @ForAll @IntRange(max = 5) int last,
            @ForAll Random random) {
        Conversation conversation = new Conversation(framing, MAX_BODY);
        conversation.reaction = () -> {
            if (conversation.heard.size() == last) {
                conversation.decoder.close();
                conversation.decoder.resume();
            }
        };

        split(encode(framing, frames), random).forEach(conversation::feed);

        assertThat(conversation.heard)
                .isEqualTo(heard(frames.stream().limit(last + 1).toList()));
        assertThat(conversation.buffersHeld()).isZero();
    }

    @Property(seed = SEED)
    void aCloseFromOutsideDropsWhatIsHeldAndWhatFollows(
            @ForAll Framing framing,
            @ForAll("frames") List<Frame> frames,
            @ForAll boolean paused,
            @ForAll Random random) {
        Conversation conversation = new Conversation(framing, MAX_BODY);
        List<byte[]> pieces = split(encode(framing, frames), random);
        int early = random.nextInt(pieces.size() + 1);
        if (paused) {
            conversation.decoder.pause();
        }
        pieces.subList(0, early).forEach(conversation::feed);
        List<String> before = List.copyOf(conversation.heard);

        conversation.decoder.close();

        assertThat(conversation.buffersHeld()).isZero();
        pieces.subList(early, pieces.size()).forEach(conversation::feed);
        conversation.decoder.resume();
        conversation.decoder.close();
        assertThat(conversation.heard).isEqualTo(before);
        assertThat(conversation.buffersHeld()).isZero();
    }

    @Property(seed = SEED, tries = 2_000)
    void randomBytesNeverThrowOrLeak(@ForAll Framing framing, @ForAll("noise") byte[] noise, @ForAll Random random) {
        Conversation whole = new Conversation(framing, 1_000);
        Conversation inPieces = new Conversation(framing, 1_000);

        whole.feed(noise);
        split(noise, random).forEach(inPieces::feed);
        whole.decoder.close();
        inPieces.decoder.close();

        assertThat(inPieces.heard).isEqualTo(whole.heard);
        assertThat(whole.buffersHeld() + inPieces.buffersHeld()).isZero();
    }

    @Property(seed = SEED)
    void anOversizedHeaderIsRefusedBeforeAnythingIsBuffered(@ForAll Framing framing, @ForAll int length) {
        int announced = length | 0x4000;
        ByteBuf header = Unpooled.buffer();
        framing.writeHeader(header, Command.WRITE, 7, announced);
        Conversation conversation = new Conversation(framing, MAX_BODY);

        conversation.feed(ByteBufUtil.getBytes(header));
        assertThat(conversation.heard).containsExactly(Conversation.oversized(7));
        conversation.feed(new byte[1_001]);

        assertThat(conversation.heard).hasSize(1);
        assertThat(conversation.allocated).isEmpty();
        assertThat(conversation.buffersHeld()).isZero();
    }

    @Property(seed = SEED)
    void theLimitIsExactAndCanBeRaisedBetweenFrames(@ForAll Framing framing) {
        List<Frame> fitting = List.of(new Frame(2, 1, 10), new Frame(20, 2, 11));
        Conversation conversation = new Conversation(framing, 10);
        conversation.reaction = () -> conversation.decoder.maxBody(11);

        conversation.feed(encode(framing, fitting));
        conversation.feed(encode(framing, List.of(new Frame(20, 3, 12))));

        assertThat(conversation.heard)
                .containsExactly(fitting.get(0).heard(), fitting.get(1).heard(), Conversation.oversized(3));
    }

    @Property(seed = SEED)
    void anAnnouncedBodyTakesNoMemoryUntilItComes(@ForAll Framing framing) {
        Conversation conversation = new Conversation(framing, MAX_BODY);

        conversation.feed(Arrays.copyOf(encode(framing, List.of(new Frame(20, 1, MAX_BODY))), 20));

        assertThat(conversation.allocated).extracting(ByteBuf::capacity).containsExactly(20);
    }

    @Example
    void aListenerThatThrowsLeaksNothingAndLosesNoOtherFrame() {
        List<Frame> frames = List.of(new Frame(20, 1, 5), new Frame(20, 2, 5));
        Conversation conversation = new Conversation(Framing.DEVICE, MAX_BODY);
        conversation.reaction = () -> {
            throw Refusal.illegal("no");
        };
        assertThatThrownBy(() -> conversation.feed(encode(Framing.DEVICE, frames)))
                .hasMessage("no");

        conversation.reaction = () -> {};
        conversation.decoder.resume();

        assertThat(conversation.heard).containsExactly(frames.get(1).heard());
        assertThat(conversation.buffersHeld()).isZero();
    }

    @Example
    void aBodyOutlastsAnotherDecoderThatItsListenerResumes() {
        List<Frame> held = List.of(new Frame(20, 1, 30));
        List<Frame> current = List.of(new Frame(20, 2, 30));
        Conversation inner = new Conversation(Framing.APP, MAX_BODY);
        Conversation outer = new Conversation(Framing.DEVICE, MAX_BODY);
        inner.decoder.pause();
        inner.feed(encode(Framing.APP, held));
        outer.reaction = inner.decoder::resume;

        outer.feed(encode(Framing.DEVICE, current));

        assertThat(inner.heard).isEqualTo(heard(held));
        assertThat(outer.heard).isEqualTo(heard(current));
    }

    private static Arbitrary<Integer> between(int min, int max) {
        return Arbitraries.integers().between(min, max);
    }

    private static List<String> heard(List<Frame> frames) {
        return frames.stream().map(Frame::heard).toList();
    }

    private static byte[] encode(Framing framing, List<Frame> frames) {
        ByteBuf stream = Unpooled.buffer();
        for (Frame frame : frames) {
            framing.writeHeader(stream, frame.command(), frame.id(), frame.size());
            stream.writeBytes(frame.body());
        }
        return ByteBufUtil.getBytes(stream);
    }

    /** Pieces of all sizes, from empty to several frames. */
    private static List<byte[]> split(byte[] stream, Random random) {
        List<byte[]> pieces = new ArrayList<>();
        int from = 0;
        while (from < stream.length) {
            int to = Math.min(stream.length, from + random.nextInt(2 << random.nextInt(random.nextBoolean() ? 4 : 13)));
            pieces.add(Arrays.copyOfRange(stream, from, to));
            from = to;
        }
        return pieces;
    }
}
