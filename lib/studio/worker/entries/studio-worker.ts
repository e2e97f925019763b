import '../studio-worker';
