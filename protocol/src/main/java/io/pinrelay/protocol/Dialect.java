package io.pinrelay.protocol;

import io.netty.buffer.ByteBuf;
import org.jspecify.annotations.Nullable;

/** What a connection speaks. Every port serves all of them, so the first bytes decide. */
public enum Dialect {
    DEVICE,
    APP,
    HTTP,
    MQTT,
    UNKNOWN;

    /** The dialect that starts with these bytes, or null if it takes more of them to tell. Reads nothing. */
    public static @Nullable Dialect of(ByteBuf first) {
        int start = first.readerIndex();
        if (first.readableBytes() < Framing.DEVICE.headerSize()) {
            return null;
        }
        // An app's length has four bytes and a login is short, so its upper half is zero. A device's login is not
        // empty.
        boolean appHeader = first.getShort(start + 3) == 0;
        return switch (first.getUnsignedByte(start)) {
            case Command.DEVICE_LOGIN -> DEVICE;
            case Command.LOGIN -> appHeader ? APP : DEVICE;
            case Command.REGISTER, Command.GUEST_LOGIN, Command.GET_SERVER, Command.RESET_PASSWORD -> APP;
            case 0x10 -> MQTT;
            case 'G', 'P', 'H', 'D', 'O', 'T', 'C' -> HTTP;
            default -> UNKNOWN;
        };
    }
}
