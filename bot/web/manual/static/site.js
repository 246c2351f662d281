// The language menu, and the manual's list of chapters. Both pages read well without this.

const languages = document.querySelector(".languages");

// Another language opens at the same chapter, or with the same roll.
languages.addEventListener("click", ({ target }) => {
  if (target.matches("a")) target.hash = location.hash;
});
document.addEventListener("click", ({ target }) => {
  if (!languages.contains(target)) languages.open = false;
});
languages.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  languages.open = false;
  languages.querySelector("summary").focus();
});

const chapters = [...document.querySelectorAll(".contents a")];

function markChapter(entries) {
  const reading = entries.findLast((entry) => entry.isIntersecting)?.target;
  if (!reading) return;
  for (const link of chapters) {
    link.ariaCurrent = link.hash === `#${reading.id}` ? "location" : null;
    if (link.ariaCurrent) centre(link, link.parentElement);
  }
}

function centre(link, strip) {
  const middle = (element) => element.getBoundingClientRect().left + element.offsetWidth / 2;
  strip.scrollBy({ left: middle(link) - middle(strip) });
}

const observer = new IntersectionObserver(markChapter, { rootMargin: "-25% 0px -74%" });
for (const link of chapters) observer.observe(document.querySelector(link.hash));
