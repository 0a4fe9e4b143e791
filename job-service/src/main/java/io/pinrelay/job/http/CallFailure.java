package io.pinrelay.job.http;

import io.netty.channel.ConnectTimeoutException;
import io.vertx.core.http.HttpClosedException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;

/** Why a call got no reply, in words that repeat nothing of the request. Libraries' messages may. */
public final class CallFailure extends RuntimeException {
    private final boolean forbidden;

    public CallFailure(String reason) {
        this(reason, false);
    }

    private CallFailure(String reason, boolean forbidden) {
        super(reason, null, false, false);
        this.forbidden = forbidden;
    }

    static CallFailure forbidden() {
        return new CallFailure("the address is private, and not in PINRELAY_WEBHOOK_ALLOW", true);
    }

    public static CallFailure of(Throwable failure) {
        return failure instanceof CallFailure known ? known : new CallFailure(describe(failure));
    }

    /** Whether it was the address guard that stopped the call. */
    public boolean isForbidden() {
        return forbidden;
    }

    public String reason() {
        return String.valueOf(getMessage());
    }

    private static String describe(Throwable failure) {
        String reason = "the connection failed";
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof UnknownHostException) {
                return "the host is unknown";
            } else if (cause instanceof ConnectTimeoutException
                    || cause instanceof TimeoutException
                    || cause instanceof NoRouteToHostException) {
                return "the host is out of reach";
            } else if (cause instanceof ConnectException) {
                return "the connection was refused";
            } else if (cause instanceof CertificateException) {
                return "the server's certificate is not trusted, or not for this name";
            } else if (cause instanceof SSLException) {
                reason = "TLS failed";
            } else if (cause instanceof HttpClosedException) {
                reason = "the server closed the connection";
            }
        }
        return reason;
    }
}
