package io.pinrelay.session.device;

import io.pinrelay.core.account.Call;

/** Tells a device's home that its login was answered with a redirect: one that cannot follow never gets there. */
public record NoteRedirect(String token, String address, String transport, long time) implements Call<Boolean> {}
