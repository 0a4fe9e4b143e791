package io.pinrelay.session.calls;

import io.pinrelay.core.TokenBucket;
import io.pinrelay.core.account.DeviceRef;
import io.pinrelay.protocol.Pin;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.pinrelay.session.Sessions;
import io.pinrelay.session.live.Allowance;
import io.pinrelay.session.live.LiveAccount;
import io.pinrelay.session.live.LiveDevice;

/** Lets a call through to its device, at the pace that a connection of that device could keep. */
record Turnstile(Sessions sessions) {
    /** An answer counts as a further message for each this many characters, since its reader may leave it in our memory. */
    private static final int ANSWER_UNIT = 4_096;

    /** A call that has come through, and when. */
    record Visit(LiveDevice device, long now, TokenBucket quota) {
        /** Adds to what the call costs, once that is known. */
        void spend(int messages) {
            quota.take(messages);
        }

        void spendOnAnswer(int length) {
            spend(length / ANSWER_UNIT);
        }

        Pin pin(String name) {
            return Parts.pin(device.model(), name);
        }
    }

    Visit pass(LiveAccount account, DeviceRef ref) {
        return pass(account, ref, 1);
    }

    /**
     * A call passes whole, and what it overdraws is paid off before the next.
     *
     * @param messages how many frames it would take a connection to do the same
     */
    Visit pass(LiveAccount account, DeviceRef ref, int messages) {
        LiveDevice device = find(account, ref);
        long now = now(account);
        Allowance.Payer payer = ref.token() == null ? Allowance.Payer.OWNER : Allowance.Payer.TOKEN_HOLDER;
        TokenBucket quota =
                device.allowance().messages(payer, sessions.settings().messageRate());
        if (!quota.hasToken(now)) {
            throw new Refusal(Status.QUOTA_EXCEEDED, "too many requests for this device");
        }
        quota.take(Math.max(1, messages));
        return new Visit(device, now, quota);
    }

    long now(LiveAccount account) {
        return sessions.shards().of(account.id()).loop().now();
    }

    private static LiveDevice find(LiveAccount account, DeviceRef ref) {
        if (ref.token() == null) {
            return account.dashboard(ref.dashboard()).device(ref.device());
        }
        LiveDevice device = account.deviceWith(ref.token());
        if (device == null) {
            // A cache was behind. Whether the token is invalid is for Postgres to say.
            throw new Refusal(Status.SERVER_ERROR, "the token is not of this account");
        }
        return device;
    }
}
