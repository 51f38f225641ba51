// What the browser keeps: for each file that has lain at the glossary's path, a review with its changes and drafts.
// Each has an item of its own, so that two tabs do not overwrite each other.

const AT_THIS_PATH = `lexrel-review:${PAGE.pathDigest}:`;

function withStorage(work) {
  try {
    return work();
  } catch {
    $("unsaved").hidden = false;
  }
}

// Chromium gives a page that asks for storage too early an empty one, and drops all that is written to it.
// Reading the cookies waits until the browser has taken note of the page.
withStorage(() => document.cookie);

// As [the rest of the name, the value].
function readItems(prefix) {
  const names = withStorage(() => Object.keys(localStorage)) ?? [];
  return names.filter(name => name.startsWith(prefix)).flatMap(name => {
    const value = withStorage(() => JSON.parse(localStorage.getItem(name)));
    return value ? [[name.slice(prefix.length), value]] : [];
  });
}

const writeItem = (name, value) => withStorage(() => localStorage.setItem(name, JSON.stringify(value)));
const removeItem = name => withStorage(() => localStorage.removeItem(name));

// A sample holds the smallest hashes of a file's entries, so two can be compared up to where a full one ends.
function sharedPart(...samples) {
  const end = Math.min(...samples.map(hashes => hashes.length < PAGE.sampleSize ? Infinity : hashes.at(-1)));
  const [one, other] = samples.map(hashes => hashes.filter(hash => hash <= end));
  return one.filter(hash => other.includes(hash)).length / (Math.max(one.length, other.length) || 1);
}

// An edited file keeps its review. One that shares no more than half of its entries is another file.
function findReview() {
  const reviews = readItems(AT_THIS_PATH + "sample:").map(([id, sample]) => ({id, shared: sharedPart(sample, PAGE.sample)}));
  const [best] = reviews.sort((one, other) => other.shared - one.shared);
  return best?.shared > 0.5 ? best.id : PAGE.sampleDigest;
}

const REVIEW = findReview();
const ALL_CHANGES = `${AT_THIS_PATH}change:`, CHANGES = `${ALL_CHANGES}${REVIEW}:`;
const ALL_DRAFTS = `${AT_THIS_PATH}draft:`, DRAFTS = `${ALL_DRAFTS}${REVIEW}:`;
writeItem(`${AT_THIS_PATH}sample:${REVIEW}`, PAGE.sample);
