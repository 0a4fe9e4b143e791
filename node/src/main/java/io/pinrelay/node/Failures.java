package io.pinrelay.node;

import io.pinrelay.core.StartFailure;
import java.net.UnknownHostException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;

/** Turns an exception into one line for the operator. */
public final class Failures {
    private Failures() {}

    public static StartFailure of(String what, Throwable cause) {
        return new StartFailure(what + ": " + reason(cause), cause);
    }

    /** The innermost cause. The JDK's messages for the usual ones hold only a path or a name. */
    public static String reason(Throwable failure) {
        if (failure.getCause() != null && !(failure instanceof StartFailure)) {
            return reason(failure.getCause());
        } else if (failure instanceof AccessDeniedException) {
            return "permission denied";
        } else if (failure instanceof NoSuchFileException) {
            return "no such file";
        } else if (failure instanceof FileAlreadyExistsException) {
            return "a file is in the way";
        } else if (failure instanceof CharacterCodingException) {
            return "it is not UTF-8 text";
        } else if (failure instanceof UnknownHostException) {
            return "unknown host";
        }
        String message = failure.getMessage();
        if (message == null) {
            return failure.toString();
        }
        // Netty names the system call before what went wrong.
        return message.strip().replaceAll("\\s+", " ").replaceFirst("\\w+\\(\\.\\.\\) failed[^:]*: ", "");
    }
}
