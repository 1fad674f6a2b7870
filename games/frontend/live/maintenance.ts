/**
 * The notice of maintenance. The server writes it into every page, and each `pong` of any socket
 * says how it stands now. The page itself holds the state, since several bundles have sockets.
 */

import { find } from "@/emperor_site/frontend/dom.ts";
import { useListener, useRerender } from "../common/hooks.ts";

const CHANGED = "maintenancechange";

function shown(): Api.MaintenanceNotice | null {
  return find("#maintenance-notice p").hidden
    ? null
    : { message: find("#maintenance-notice bdi").textContent };
}

export function showMaintenance(notice?: Api.MaintenanceNotice) {
  if (notice?.message === shown()?.message) return;
  find("#maintenance-notice bdi").textContent = notice?.message ?? "";
  find("#maintenance-notice p").hidden = !notice;
  document.dispatchEvent(new Event(CHANGED));
}

/** Null unless maintenance is on. */
export function useMaintenance() {
  useListener(document, CHANGED, useRerender());
  return shown();
}
