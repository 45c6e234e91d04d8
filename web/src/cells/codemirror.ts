/** The editor proper. It is large, so it is loaded on its own. */

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { highlightCode, tagHighlighter, tags } from "@lezer/highlight";
import { make } from "../dom";

// Pygments's class names, so that code keeps its colours when editing starts.
const highlighter = tagHighlighter([
  { tag: tags.keyword, class: "k" },
  { tag: [tags.string, tags.special(tags.string)], class: "s" },
  { tag: tags.number, class: "m" },
  { tag: tags.comment, class: "c" },
  { tag: tags.operator, class: "o" },
  { tag: [tags.bool, tags.null], class: "kc" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "nf" },
]);

/** Code as a coloured listing, for a cell that shows an edit but is not being edited. */
export function colour(code: string): DocumentFragment {
  const listing = new DocumentFragment();
  const add = (text: string, classes: string) => listing.append(make("span", classes, text));
  highlightCode(code, pythonLanguage.parser.parse(code), highlighter, add, () => add("\n", ""));
  return listing;
}

export function createView(
  doc: string,
  attributes: Record<string, string>,
  onChange: (code: string) => void,
): EditorView {
  return new EditorView({
    doc,
    extensions: [
      lineNumbers(),
      history(),
      pythonLanguage,
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      syntaxHighlighting(highlighter),
      // Escape and then Tab leaves the editor: CodeMirror itself lets that Tab through.
      keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
      EditorView.contentAttributes.of(attributes),
      EditorView.updateListener.of(
        (update) => update.docChanged && onChange(`${update.state.doc}`),
      ),
    ],
  });
}
