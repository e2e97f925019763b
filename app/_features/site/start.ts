/** A classic script, because browsers run no module from file://. That is where a freshly unpacked zip is opened. */
if (location.protocol === 'file:') {
  document.getElementById('predictor')?.remove();
  document.getElementById('serve')?.removeAttribute('hidden');
} else {
  void import('./page.js');
}
