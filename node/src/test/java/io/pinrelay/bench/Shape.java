package io.pinrelay.bench;

/** Who takes part in a load, and what the values look like. Devices, apps and rules are those of each account. */
record Shape(int accounts, int devices, int apps, int pins, int fields, int fieldBytes, int rules) {
    /** One app, and readings such as 23.57 on one pin. */
    static Shape of(int accounts, int devices) {
        return new Shape(accounts, devices, 1, 1, 1, 5, 0);
    }

    Shape withApps(int count) {
        return new Shape(accounts, devices, count, pins, fields, fieldBytes, rules);
    }

    Shape withValues(int pinCount, int fieldCount, int bytesEach) {
        return new Shape(accounts, devices, apps, pinCount, fieldCount, bytesEach, rules);
    }

    Shape withRules(int count) {
        return new Shape(accounts, devices, apps, pins, fields, fieldBytes, count);
    }

    int allDevices() {
        return accounts * devices;
    }

    @Override
    public String toString() {
        return "%,d x %d".formatted(accounts, devices);
    }
}
