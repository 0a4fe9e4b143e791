package io.pinrelay.session.live;

import io.pinrelay.core.jobs.Jobs;
import io.pinrelay.session.store.AccountLoader;
import io.pinrelay.session.store.AccountStore;
import io.pinrelay.session.store.Firings;
import io.pinrelay.session.store.TokenDirectory;
import io.pinrelay.session.user.Gatekeeper;

/** What the accounts of every event loop share. */
public record Backend(
        AccountLoader loader,
        AccountStore store,
        Firings firings,
        TokenDirectory tokens,
        Gatekeeper gatekeeper,
        Jobs jobs) {}
