// A shared dashboard, for whoever has its link. The token is in the URL's fragment, which no request carries.
import { html, nothing } from "lit";
import { BoardPage } from "../dashboard/board-page.js";
import { nameOf } from "../dashboard/name.js";
import { Board } from "../live/board.js";
import { widgetsOn } from "../live/layout.js";
import { guestLine } from "../live/line.js";
import { emptyState, notice, pageHeader } from "../ui/page.js";

export default class GuestPage extends BoardPage {
  owner = "";
  token = "";

  connectedCallback() {
    super.connectedCallback();
    this.show(new Board(guestLine(this.owner, this.token)));
  }

  render() {
    const { model, loaded, ended } = this.board;
    if (ended) return notShared();
    if (!loaded) return this.waiting();
    return html`<div class="page board-page">
      ${pageHeader({ title: nameOf(model), subtitle: this.state() })}
      ${model.isActive ? nothing : notice("Its owner has stopped this dashboard, so its values stand still.", "warn")} ${this.tabBar()}
      ${widgetsOn(model.widgets, this.tab).length > 0 ? this.grid() : emptyState({ icon: "dashboard", title: "No widgets yet" })}
      ${this.staleNotice()}
    </div>`;
  }
}

const notShared = () =>
  html`<div class="page">
    ${pageHeader({ title: "Shared dashboard" })}
    ${emptyState({
      icon: "lock",
      title: "This link does not work at the moment",
      text: "Its owner has switched sharing off, or made a new link. If sharing comes back on, so does this page.",
    })}
  </div>`;

customElements.define("guest-page", GuestPage);
