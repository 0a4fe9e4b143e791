package io.pinrelay.e2e.client;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;

/** Where a node listens. The clients that it opens have not logged in. */
public record Endpoint(String host, int plainPort, int tlsPort) {
    /** Only a failing test waits this long. */
    public static final int PATIENCE_MILLIS = 30_000;

    private static final SSLContext TLS = trustingAnyCertificate();

    public Device device() {
        return new Device(plainSocket());
    }

    public Device tlsDevice() {
        return new Device(tlsSocket());
    }

    public App app() {
        return new App(tlsSocket());
    }

    public App plainApp() {
        return new App(plainSocket());
    }

    public Device webSocketDevice() {
        return new Device(new DeviceWebSocket(plainSocket()));
    }

    public App webSocketApp() {
        return new App(new AppWebSocket(tlsSocket()));
    }

    /** A socket for MQTT's bytes. */
    public WebSocket mqttWebSocket() {
        return new WebSocket(plainSocket(), "/mqtt", "Sec-WebSocket-Protocol: mqtt");
    }

    public Socket plainSocket() {
        return connect(new Socket(), plainPort);
    }

    public SSLSocket tlsSocket() {
        return secure(connect(new Socket(), tlsPort));
    }

    /** Shakes hands on a socket that is connected to the TLS port. */
    public SSLSocket secure(Socket connected) {
        try {
            var socket = (SSLSocket) TLS.getSocketFactory().createSocket(connected, host, tlsPort, true);
            socket.startHandshake();
            return socket;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public int port(boolean tls) {
        return tls ? tlsPort : plainPort;
    }

    /** The certificate that is served now. */
    public X509Certificate certificate() throws IOException {
        // A resumed session would show the certificate of an earlier handshake.
        var fresh = trustingAnyCertificate().getSocketFactory();
        try (var socket = (SSLSocket) fresh.createSocket(connect(new Socket(), tlsPort), host, tlsPort, true)) {
            return (X509Certificate) socket.getSession().getPeerCertificates()[0];
        }
    }

    /** Connects a socket that the caller has prepared, such as one with a small buffer. */
    public Socket connect(Socket socket, int port) {
        try {
            socket.setTcpNoDelay(true);
            socket.setSoTimeout(PATIENCE_MILLIS);
            socket.connect(new InetSocketAddress(host, port), PATIENCE_MILLIS);
            return socket;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A node under test has just made its own certificate. */
    private static SSLContext trustingAnyCertificate() {
        var anyone = new X509TrustManager() {
            @Override
            public void checkClientTrusted(X509Certificate[] chain, String type) {}

            @Override
            public void checkServerTrusted(X509Certificate[] chain, String type) {}

            @Override
            public X509Certificate[] getAcceptedIssuers() {
                return new X509Certificate[0];
            }
        };
        try {
            var context = SSLContext.getInstance("TLS");
            context.init(null, new TrustManager[] {anyone}, null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
