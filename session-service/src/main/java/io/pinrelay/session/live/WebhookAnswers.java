package io.pinrelay.session.live;

import io.pinrelay.core.jobs.Job;
import io.pinrelay.core.model.WidgetType;
import io.pinrelay.protocol.Command;
import io.pinrelay.protocol.Pin;
import java.util.Optional;

/** Takes a webhook's answer to its device, as a write to the pin that made the call. It is not stored. */
public final class WebhookAnswers {
    private WebhookAnswers() {}

    /** Gives the reason if the device did not get it. */
    public static Optional<String> deliver(Home home, Job job, byte[] answer) {
        LiveAccount account = home.find(job.getAccount());
        LiveDashboard dashboard =
                account == null ? null : account.findDashboard(job.getSource().getDashboard());
        if (dashboard == null
                || !(dashboard.target(job.getSource().getDevice()) instanceof LiveDevice device)
                || !device.isOnline()) {
            return Optional.of("the device is not connected to the node that made the call");
        }
        Optional<Pin> pin = dashboard
                .model()
                .widgets(WidgetType.WEBHOOK)
                .filter(widget -> widget.id() == job.getWebhook().getWidget())
                .flatMap(widget -> widget.pins().stream())
                .findFirst();
        if (pin.isEmpty()) {
            return Optional.of("the webhook has been deleted");
        }
        return device.connections.send(
                        null, Command.WRITE, MessageId.RULE, pin.get().writePrefix(), answer, 0, answer.length)
                ? Optional.empty()
                : Optional.of("its " + answer.length + " bytes do not fit the device's buffer");
    }
}
