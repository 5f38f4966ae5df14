import { OutsideLink } from "../ui/text";

export function Footer() {
  return (
    <footer class="footer">
      <p>
        <strong>Your images stay with you.</strong> Everything is computed in this tab. No image is uploaded
        or stored: only your theme and the lessons’ ticks are kept, in this browser. The site works offline
        after your first visit.
      </p>
      <p>
        <strong>For research and teaching.</strong> Topoprint has no defence against fake fingers. It is not
        for access control or forensic use.
      </p>
      <p>
        <strong>Free software,</strong> under the MIT licence. It builds on the work named in the{" "}
        <OutsideLink href="third-party-notices.txt">third-party notices</OutsideLink>.
      </p>
    </footer>
  );
}
