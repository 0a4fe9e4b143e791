package io.pinrelay.job.store;

import io.pinrelay.core.Texts;
import io.pinrelay.core.jobs.Job;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A job in one short line, for the delivery log. */
public final class Summary {
    private static final int LENGTH = 200;
    private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]+");

    /** Any other part of a URL may hold a secret. */
    private static final Pattern HOST =
            Pattern.compile("(?i)\\s*https?://(?:[^/?#]*@)?([\\p{L}\\d._-]+|\\[[\\da-f:.]+])(:\\d+)?(?=[/?#]|$)");

    private Summary() {}

    public static String of(Job job) {
        String what = switch (job.getWorkCase()) {
            case MAIL -> job.getMail().getSubject() + " (to " + job.getMail().getTo() + ")";
            case PUSH -> job.getPush().getMessage();
            case WEBHOOK ->
                job.getWebhook().getMethod() + " " + host(job.getWebhook().getUrl());
            case TWEET -> job.getTweet().getMessage();
            case SMS -> job.getSms().getMessage();
            case WORK_NOT_SET -> "";
        };
        String device = job.getSource().getDeviceName();
        return line(device.isEmpty() ? what : device + ": " + what);
    }

    /** Among what this takes out is the zero character, which Postgres cannot store. */
    static String line(String text) {
        String start = Texts.fits(text, LENGTH) ? text : Texts.cut(text, LENGTH - 1) + "…";
        return CONTROLS.matcher(start).replaceAll(" ").strip();
    }

    private static String host(String url) {
        Matcher matcher = HOST.matcher(url);
        return matcher.lookingAt() ? url.substring(matcher.start(1), matcher.end()) : "(bad URL)";
    }
}
