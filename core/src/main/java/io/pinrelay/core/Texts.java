package io.pinrelay.core;

/** Lengths of text in characters as users count them, so that an emoji is one and is never cut in half. */
public final class Texts {
    private Texts() {}

    public static boolean fits(String text, int longest) {
        return text.codePointCount(0, text.length()) <= longest;
    }

    public static String cut(String text, int longest) {
        return fits(text, longest) ? text : text.substring(0, text.offsetByCodePoints(0, longest));
    }
}
