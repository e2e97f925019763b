'use client';
import type { ReactElement, ReactNode } from 'react';
import { Dialog as AriaDialog, Heading } from 'react-aria-components/Dialog';
import { Modal, ModalOverlay } from 'react-aria-components/Modal';
import { IconButton } from './button';
import { classes } from './classes';
import { X } from './icons';

interface DialogProps {
  title: string;
  isOpen?: boolean;
  onClose: () => void;
  /** Buttons for the foot, the main one last. */
  actions?: ReactNode;
  wide?: boolean;
  children: ReactNode;
}

export function Dialog({ title, isOpen = true, onClose, actions, wide, children }: DialogProps): ReactElement {
  return (
    <ModalOverlay
      isOpen={isOpen}
      isDismissable
      onOpenChange={(open) => open || onClose()}
      className="fixed inset-0 z-50 flex items-center justify-center bg-black/55 p-3"
    >
      <Modal className={classes('card w-full animate-appear shadow-float', wide ? 'max-w-4xl' : 'max-w-lg')}>
        <AriaDialog className="flex max-h-[calc(100dvh-2rem)] flex-col outline-none">
          <div className="flex items-start justify-between gap-4 px-5 pt-5 pb-2">
            <Heading slot="title" className="heading min-w-0 wrap-anywhere">
              {title}
            </Heading>
            <IconButton icon={X} label="Close" size="small" onPress={onClose} />
          </div>
          <div className="flex flex-col gap-4 overflow-y-auto px-5 pt-2 pb-5">{children}</div>
          {actions && <div className="flex flex-wrap justify-end gap-2 border-t border-line px-5 py-4">{actions}</div>}
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}
