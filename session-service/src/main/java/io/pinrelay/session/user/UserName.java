package io.pinrelay.session.user;

import io.pinrelay.core.account.User;
import java.util.Locale;
import java.util.regex.Pattern;

/** What identifies an account: its address in lower case, and the app that it was made in. */
public record UserName(String email, String appName) {
    private static final Pattern EMAIL = Pattern.compile("(?U)[^@\\s\\p{C}]{1,64}@[^@\\s\\p{C}]{1,189}");
    private static final Pattern APP_NAME = Pattern.compile("\\P{C}{1,64}");

    public UserName {
        email = email.strip().toLowerCase(Locale.ROOT);
        appName = appName.isEmpty() ? User.USUAL_APP : appName;
    }

    public UserName(String email) {
        this(email, User.USUAL_APP);
    }

    public boolean isValid() {
        return EMAIL.matcher(email).matches() && APP_NAME.matcher(appName).matches();
    }
}
