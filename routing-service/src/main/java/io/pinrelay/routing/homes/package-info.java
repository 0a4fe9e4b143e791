/** Carries out the rules, with Postgres, the mesh and the caches. The service's context owns all that is here. */
package io.pinrelay.routing.homes;
