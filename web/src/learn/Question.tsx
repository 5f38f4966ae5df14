import { useState } from "preact/hooks";
import type { Answer, Challenge } from "./lesson";

export function Question({ challenge, onSolved }: { challenge: Challenge; onSolved(): void }) {
  const [given, setGiven] = useState<Answer>();
  function give(answer: Answer) {
    setGiven(answer);
    if (answer.right) onSolved();
  }
  return (
    <section class="card question" aria-label="Try it">
      <h2>Try it</h2>
      <p>{challenge.prompt}</p>
      {challenge.answers.map((answer) => (
        <button key={answer.text} type="button" aria-pressed={answer === given} onClick={() => give(answer)}>
          {answer.text}
        </button>
      ))}
      <div role="status">
        {given && (
          <p class={given.right ? "reply" : "problem"}>
            <strong>{given.right ? "Yes." : "Not quite."}</strong> {given.reply}
          </p>
        )}
      </div>
    </section>
  );
}
