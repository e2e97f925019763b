import '../site-worker';
