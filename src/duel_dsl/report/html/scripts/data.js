// What page.py has put in the page for the scripts.

const { stories, thesaurus, words: catalogue, ...data } = JSON.parse(byId("data").textContent);
pool = data.pool;

/** An entry of the catalogue, with its placeholders filled. */
const say = (code, values = {}) => catalogue[code].replace(/\{(\w+)\}/g, (_, name) => values[name]);
