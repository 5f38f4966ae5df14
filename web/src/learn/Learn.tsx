import { useEffect } from "preact/hooks";
import { FIRST_LESSON, type Route, useShown } from "../state/route";
import { createSavedStore, useStore } from "../state/store";
import { OutsideLink } from "../ui/text";
import { COURSES, type Course } from "./courses";
import { pieces } from "./lessons/pieces";
import { Question } from "./Question";
import "../lab/lab.css";
import "./widgets.css";
import "./learn.css";

/** The names of the lessons whose questions have been answered, with spaces between. */
const ticks = createSavedStore("lessons");

function tick(name: string) {
  ticks.set([...new Set([...ticks.get().split(" "), name])].join(" ").trim());
}

function Contents({ course, name }: { course: Course; name: string }) {
  const done = useStore(ticks).split(" ");
  return (
    <nav class="contents" aria-label="Lessons">
      <ul class="courses">
        {COURSES.map(({ title, lessons }) => {
          const names = Object.keys(lessons);
          return (
            <li key={title}>
              <a href={`#/learn/${names[0]}`} aria-current={title === course.title}>
                {title}
              </a>{" "}
              {names.filter((key) => done.includes(key)).length} of {names.length} done
            </li>
          );
        })}
      </ul>
      <ol class="lessons">
        {Object.entries(course.lessons).map(([key, { title }], index) => (
          <li key={key}>
            <a
              href={`#/learn/${key}`}
              title={title}
              aria-label={`${index + 1} ${key}${done.includes(key) ? ", done" : ""}`}
              aria-current={key === name ? "step" : undefined}
            >
              <span class="lesson-number">
                {index + 1}
                {done.includes(key) && " ✓"}
              </span>{" "}
              <span class="lesson-title">{key}</span>
            </a>
          </li>
        ))}
      </ol>
    </nav>
  );
}

export function Learn({ route }: { route: Route }) {
  const course = COURSES.find(({ lessons }) => Object.hasOwn(lessons, route.page)) ?? COURSES[0];
  const names = Object.keys(course.lessons);
  const name = names.includes(route.page) ? route.page : FIRST_LESSON;
  const { title, text, formal, Widget, challenge } = course.lessons[name] ?? pieces;
  const [previous, next] = [-1, 1].map((step) => names[names.indexOf(name) + step]);
  const shown = useShown();
  useEffect(() => {
    if (shown) document.title = `${title} · Topoprint`;
  }, [shown]);
  const widget = (
    <div class={`card stack widget ${name}-lesson`}>
      <Widget />
    </div>
  );
  if (route.embedded) {
    return (
      <>
        <h1 class="embedded-title">
          <OutsideLink href={`${location.pathname}#/learn/${name}`}>{title} ↗</OutsideLink>
        </h1>
        {widget}
      </>
    );
  }
  return (
    <>
      <Contents course={course} name={name} />
      <article class="lesson">
        <div class="prose">
          <h1>{title}</h1>
          {text}
          <details class="formal">
            <summary>In a textbook’s words</summary>
            <p>{formal}</p>
          </details>
        </div>
        {widget}
        <div class="stack">
          <Question challenge={challenge} onSolved={() => tick(name)} />
          <div class="row spread">
            {previous ? (
              <a class="button" href={`#/learn/${previous}`}>
                ← Previous
              </a>
            ) : (
              <span />
            )}
            <a class="button primary" href={next ? `#/learn/${next}` : course.sequel.href}>
              {next ? "Next lesson" : course.sequel.text} →
            </a>
          </div>
        </div>
      </article>
    </>
  );
}
