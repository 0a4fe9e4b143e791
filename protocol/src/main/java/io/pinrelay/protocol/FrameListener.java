package io.pinrelay.protocol;

/** Takes what a {@link FrameDecoder} finds. */
public interface FrameListener {
    /** The body is valid only during the call. */
    void onFrame(int command, int id, Body body);

    void onResponse(int id, int status);

    /** A header announced a body past the limit. Nothing of it was buffered, and nothing more is decoded. */
    void onOversized(int id);
}
