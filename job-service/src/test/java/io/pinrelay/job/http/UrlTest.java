package io.pinrelay.job.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class UrlTest {
    @Test
    void takesUrlsAsPeopleTypeThem() {
        assertThat(Url.parse(" HTTPS://Bücher.example?q=a b#top\n"))
                .isEqualTo(new Url(true, null, "xn--bcher-kva.example", 443, "/?q=a%20b"));
        assertThat(Url.parse("http://a@b.example:p%2F+@my_host:81/x\r\ny🧊%2F"))
                .isEqualTo(new Url(false, "a@b.example:p/+", "my_host", 81, "/x%0D%0Ay%F0%9F%A7%8A%2F"));
        assertThat(Url.parse("http://[2001:DB8::1]:8080").origin()).isEqualTo("http://[2001:db8::1]:8080");
        assertThat(Url.parse("http://a.example/" + "ü".repeat(100_000)).target())
                .hasSize(600_001);
    }

    @Test
    void refusesTheRestWithoutRepeatingIt() {
        for (String url : List.of(
                "secret",
                "ftp://secret/",
                "http://",
                "http://secret:0/",
                "http://secret:65536",
                "http://sec ret/",
                "http://secret\r\nx/",
                "http://[1:2]/secret",
                "http://a..secret/")) {
            assertThatIllegalArgumentException()
                    .as(url)
                    .isThrownBy(() -> Url.parse(url))
                    .withMessageNotContaining("secret");
        }
    }

    @Test
    void resolvesRedirects() {
        Url base = Url.parse("https://a.example:8443/x/y?q");
        Map.of(
                        "z", "https://a.example:8443/x/z",
                        "../z?a b#top", "https://a.example:8443/z?a%20b",
                        "?r", "https://a.example:8443/x/y?r",
                        "/@b.example", "https://a.example:8443/@b.example",
                        "//b.example/z", "https://b.example/z",
                        "http://b.example", "http://b.example/")
                .forEach((location, expected) ->
                        assertThat(base.resolve(location)).isEqualTo(Url.parse(expected)));
    }
}
