import type { ComponentChildren, ComponentType } from "preact";

export interface Answer {
  text: string;
  right?: true;
  /** Why it is right, or what to try next. */
  reply: string;
}

/** Something to find out with the widget. */
export interface Challenge {
  prompt: string;
  answers: Answer[];
}

export interface Lesson {
  title: string;
  text: ComponentChildren;
  /** The same idea, in the terms and symbols that a student will meet elsewhere. */
  formal: string;
  Widget: ComponentType;
  challenge: Challenge;
}
