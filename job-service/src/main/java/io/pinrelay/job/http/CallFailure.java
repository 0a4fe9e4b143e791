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
            switch (cause) {
                case UnknownHostException _ -> {
                    return "the host is unknown";
                }
                case ConnectTimeoutException _, TimeoutException _, NoRouteToHostException _ -> {
                    return "the host is out of reach";
                }
                case ConnectException _ -> {
                    return "the connection was refused";
                }
                case CertificateException _ -> {
                    return "the server's certificate is not trusted, or not for this name";
                }
                case SSLException _ -> reason = "TLS failed";
                case HttpClosedException _ -> reason = "the server closed the connection";
                default -> {}
            }
        }
        return reason;
    }
}
