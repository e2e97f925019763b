/** Icons are Lucide's, which hide themselves from screen readers. Only those that a page uses are bundled. */
export * from 'lucide-react';
