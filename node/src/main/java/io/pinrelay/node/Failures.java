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
        }
        return switch (failure) {
            case AccessDeniedException _ -> "permission denied";
            case NoSuchFileException _ -> "no such file";
            case FileAlreadyExistsException _ -> "a file is in the way";
            case CharacterCodingException _ -> "it is not UTF-8 text";
            case UnknownHostException _ -> "unknown host";
            default -> oneLine(failure);
        };
    }

    private static String oneLine(Throwable failure) {
        String message = failure.getMessage();
        if (message == null) {
            return failure.toString();
        }
        // Netty names the system call before what went wrong.
        return message.strip().replaceAll("\\s+", " ").replaceFirst("\\w+\\(\\.\\.\\) failed[^:]*: ", "");
    }
}
