package io.pinrelay.core.account;

import org.jspecify.annotations.Nullable;

/** Reading and editing the parts of a dashboard, one at a time. An edit answers with the part as it then is. */
public sealed interface PartCall extends Call<Document> {
    enum Kind {
        DEVICE,
        TAG,
        WIDGET,
        RULE
    }

    record ListParts(int dashboard, Kind kind) implements PartCall {}

    record ReadPart(int dashboard, Kind kind, String id) implements PartCall {}

    /** A part without an id gets a free one. */
    record AddPart(Basis basis, Kind kind, String json) implements PartCall {}

    record ReplacePart(Basis basis, Kind kind, String id, String json) implements PartCall {}

    record DeletePart(Basis basis, Kind kind, String id) implements PartCall {}

    record RenewDeviceToken(int dashboard, int device) implements PartCall {}

    /** Null takes the pin's name away. */
    record NamePin(
            Basis basis, int device, String pin, @Nullable String name) implements PartCall {}

    /** What a device has logged, newest first. */
    record ReadEvents(int dashboard, int device) implements PartCall {}
}
