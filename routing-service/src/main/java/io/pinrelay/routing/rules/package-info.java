/**
 * The rules of placement, with no clock, thread, socket or SQL of their own: events and the time go in, and decisions
 * come out. Times are milliseconds on a clock that only this node reads. One thread owns all that is mutable here.
 */
package io.pinrelay.routing.rules;
