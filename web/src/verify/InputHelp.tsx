import { OutsideLink } from "../ui/text";

export function InputHelp() {
  return (
    <details class="input-help">
      <summary>What input works, and where to get real prints</summary>
      <div class="columns note">
        <p>
          <strong>Images.</strong> Prints from a reader, scanned ink or a photo, as PNG, JPEG, TIFF, WSQ, BMP,
          PGM, WebP, AVIF or GIF, or a template (.tpt) from <code>topoprint extract</code>. If a scan holds
          several fingers, each is tried.
        </p>
        <p>
          <strong>Photos.</strong> Show the pad of one fingertip, in good light, filling about a third of the
          picture’s width. If you can see the ridges when you zoom in, it will do. A laptop’s camera rarely
          focuses that close.
        </p>
        <p>
          <strong>Resolution.</strong> Scans are taken to be 500 dots per inch (dpi) unless the spacing of
          their ridges rules that out. Tags in files are often wrong, so they are ignored. If you know better,
          type it under the print.
        </p>
        <p>
          <strong>Real prints.</strong> The “B” sets of the{" "}
          <OutsideLink href="http://bias.csr.unibo.it/fvc2002/">
            Fingerprint Verification Competitions
          </OutsideLink>{" "}
          of 2000, 2002 and 2004 are free to download. Each has ten fingers, eight times over: 101_1.tif and
          101_2.tif show the same one.
        </p>
      </div>
    </details>
  );
}
