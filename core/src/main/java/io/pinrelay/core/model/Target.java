package io.pinrelay.core.model;

/** What has pins of its own: a device or a tag. */
public sealed interface Target permits Device, Tag {
    int FIRST_TAG_ID = 100_000;
    int FIRST_SELECTOR_ID = 200_000;

    /** The id that the app chose, which it may use again after a delete. */
    int id();

    /** The id that its pins are stored under, which is never used again. */
    long key();

    Spec spec();
}
