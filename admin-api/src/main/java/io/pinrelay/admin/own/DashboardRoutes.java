package io.pinrelay.admin.own;

import static io.pinrelay.admin.own.Home.basis;
import static io.pinrelay.admin.own.Home.dashboard;
import static io.pinrelay.admin.own.Home.dashboardName;

import io.pinrelay.admin.api.ApiRequest;
import io.pinrelay.admin.api.Operations;
import io.pinrelay.admin.api.Routes;
import io.pinrelay.core.account.DashboardCall.AdjustDashboard;
import io.pinrelay.core.account.DashboardCall.CreateDashboard;
import io.pinrelay.core.account.DashboardCall.DeleteDashboard;
import io.pinrelay.core.account.DashboardCall.ListDashboards;
import io.pinrelay.core.account.DashboardCall.ReadDashboard;
import io.pinrelay.core.account.DashboardCall.ReadSharing;
import io.pinrelay.core.account.DashboardCall.RenewShareToken;
import io.pinrelay.core.account.DashboardCall.ReplaceDashboard;
import io.pinrelay.core.account.DashboardCall.RunDashboard;
import io.pinrelay.core.account.DashboardCall.ShareDashboard;
import io.vertx.core.Future;
import java.util.List;

/** Whole dashboards, and their sharing. */
record DashboardRoutes(Home home) implements Routes {
    @Override
    public List<String> parts() {
        return List.of("dashboards.yaml");
    }

    @Override
    public void register(Operations on) {
        on.raw("listDashboards", request -> home.relay(request, new ListDashboards()));
        on.raw("createDashboard", request -> home.create(request, new CreateDashboard(json(request)), "/dashboards"));
        on.raw("readDashboard", request -> home.relay(request, new ReadDashboard(dashboard(request))));
        on.raw("replaceDashboard", request -> home.relay(request, new ReplaceDashboard(basis(request), json(request))));
        on.raw("adjustDashboard", request -> home.relay(request, new AdjustDashboard(basis(request), json(request))));
        on.raw("deleteDashboard", this::delete);
        on.raw("startDashboard", request -> home.relay(request, new RunDashboard(dashboard(request), true)));
        on.raw("stopDashboard", request -> home.relay(request, new RunDashboard(dashboard(request), false)));
        on.raw("readSharing", request -> home.relay(request, new ReadSharing(dashboard(request))));
        on.raw("switchSharing", this::share);
        on.raw("renewShareToken", this::renewShareToken);
    }

    private Future<Void> delete(ApiRequest request) {
        return home.relay(request, new DeleteDashboard(basis(request)), "dashboard.delete", dashboardName(request));
    }

    private Future<Void> share(ApiRequest request) {
        boolean on = request.body().path("isShared").asBoolean();
        return home.relay(
                request,
                new ShareDashboard(dashboard(request), on),
                on ? "sharing.on" : "sharing.off",
                dashboardName(request));
    }

    private Future<Void> renewShareToken(ApiRequest request) {
        return home.relay(
                request, new RenewShareToken(dashboard(request)), "sharing.renew-token", dashboardName(request));
    }

    private static String json(ApiRequest request) {
        return request.body().toString();
    }
}
