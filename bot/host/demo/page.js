// Added to SimCord's script. Its page stays where it is when an answer arrives below the fold, so
// a command would seem to have done nothing. This follows the newest message, as Discord does.
{
  const timeline = document.getElementById("channel-timeline");
  const list = document.getElementById("channel-message-list");
  let followed = null;
  const follow = () => {
    if (!window.simcordPreview.ready) return requestAnimationFrame(follow);
    timeline.scrollTop = timeline.scrollHeight;
  };
  new MutationObserver(() => {
    if (list.lastElementChild === followed) return;
    followed = list.lastElementChild;
    requestAnimationFrame(follow);
  }).observe(list, { childList: true });
}
