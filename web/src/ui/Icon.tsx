const PATHS = {
  check: "M5 12.5l4.5 4.5L19 7.5",
  cross: "M6.5 6.5l11 11m0-11l-11 11",
  question: "M8.5 8.8a3.5 3.5 0 1 1 5.2 3.1c-1.1.6-1.7 1.3-1.7 2.5M12 18.4v.1",
  play: "M8 5.5v13l10.5-6.5z",
  pause: "M8.5 6v12m7-12v12",
  download: "M12 4v11m-4.5-4.5L12 15l4.5-4.5M5 19.5h14",
  open: "M12 15V4M7.5 8.5L12 4l4.5 4.5M5 19.5h14",
  camera: "M4 8h3.5L9 5.5h6L16.5 8H20v11H4zM12 10a3.2 3.2 0 1 0 0 6.4 3.2 3.2 0 0 0 0-6.4",
  contrast: "M12 3.5a8.5 8.5 0 1 0 0 17 8.5 8.5 0 0 0 0-17v17m3-16v15m3-13.5v12",
};

export function Icon({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
