package io.pinrelay.core.account;

import java.util.List;

/** Reading, editing, running and sharing whole dashboards. JSON is in the form that apps use. */
public sealed interface DashboardCall extends Call<Document> {
    record ListDashboardIds() implements Call<List<Integer>> {}

    /** Each one's settings, and how many widgets and devices it has. */
    record ListDashboards() implements DashboardCall {}

    record ReadDashboard(int dashboard) implements DashboardCall {}

    /** The value, the properties and the kept lines of each pin of its devices and tags. */
    record ReadAllValues(int dashboard) implements DashboardCall {}

    record CreateDashboard(String json) implements DashboardCall {}

    /** Replaces the settings and the widgets. */
    record ReplaceDashboard(Basis basis, String json) implements DashboardCall {}

    /** Changes the settings that are given, and no others. */
    record AdjustDashboard(Basis basis, String json) implements DashboardCall {}

    record DeleteDashboard(Basis basis) implements DashboardCall {}

    record RunDashboard(int dashboard, boolean active) implements DashboardCall {}

    record ReadSharing(int dashboard) implements DashboardCall {}

    record ShareDashboard(int dashboard, boolean on) implements DashboardCall {}

    record RenewShareToken(int dashboard) implements DashboardCall {}
}
