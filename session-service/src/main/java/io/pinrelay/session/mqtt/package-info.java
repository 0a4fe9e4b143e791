/**
 * MQTT for devices. It is no broker: each device has topics of its own, and they are an adapter onto {@code live}.
 */
package io.pinrelay.session.mqtt;
