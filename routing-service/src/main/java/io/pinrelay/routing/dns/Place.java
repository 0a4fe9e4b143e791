package io.pinrelay.routing.dns;

import static java.lang.Math.cos;
import static java.lang.Math.sin;
import static java.lang.Math.toRadians;

/** A point on the globe, in degrees north and east. */
record Place(double latitude, double longitude) {
    /** The cosine of the angle between the two: from 1 for the same place to -1 for the far side of the globe. */
    double closenessTo(Place other) {
        double here = toRadians(latitude);
        double there = toRadians(other.latitude);
        return sin(here) * sin(there) + cos(here) * cos(there) * cos(toRadians(longitude - other.longitude));
    }
}
