import { useStore } from "../state/store";
import { sentence } from "../ui/format";
import { incident, outage } from "../worker/pool";

export function Incident() {
  const [crash, stalled] = [useStore(incident), useStore(outage)];
  if (!crash && !stalled) return null;
  return (
    <div class="incident problem" role="alert">
      <p>
        {stalled
          ? `${sentence(stalled.message)} Check the connection. If it is fine, the site may have changed: reload it.`
          : `${sentence(crash ?? "")} A fresh worker takes its place, so you can try again.`}
      </p>
      <button type="button" onClick={stalled?.retry ?? (() => incident.set(undefined))}>
        {stalled ? "Try again" : "Dismiss"}
      </button>
    </div>
  );
}
