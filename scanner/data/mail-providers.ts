// As of 2026-12-25. To update: take the MX hosts, the SPF include and the DKIM selectors from the provider's
// own set-up instructions. A wrong selector costs one query; a wrong include would be offered in a fix.

export interface MailProvider {
  name: string;
  /** Its MX hosts are at or under one of these. Services that only send have none. */
  mx: string[];
  include: string;
  selectors: string[];
}

const provider = (name: string, mx: string, include: string, selectors = ''): MailProvider => ({
  name,
  mx: mx.split(' ').filter(Boolean),
  include,
  selectors: selectors.split(' ').filter(Boolean),
});

// biome-ignore format: a table
export const MAIL_PROVIDERS: MailProvider[] = [
  provider('Google Workspace', 'aspmx.l.google.com smtp.google.com googlemail.com', '_spf.google.com', 'google'),
  provider('Microsoft 365', 'mail.protection.outlook.com mx.microsoft', 'spf.protection.outlook.com', 'selector1 selector2'),
  provider('Fastmail', 'messagingengine.com', 'spf.messagingengine.com', 'fm1 fm2 fm3'),
  provider('Proton Mail', 'protonmail.ch', '_spf.protonmail.ch', 'protonmail protonmail2 protonmail3'),
  provider('iCloud Mail', 'mail.icloud.com', 'icloud.com', 'sig1'),
  provider('Zoho Mail', 'zoho.com', 'zohomail.com', 'zoho zmail'),
  provider('Zoho Mail (EU)', 'zoho.eu', 'zohomail.eu', 'zoho zmail'),
  provider('Migadu', 'migadu.com', 'spf.migadu.com', 'key1 key2 key3'),
  provider('mailbox.org', 'mailbox.org', 'mailbox.org', 'mbo0001 mbo0002 mbo0003 mbo0004'),
  provider('Tuta', 'tutanota.de', 'spf.tutanota.de', 's1 s2'),
  provider('Gandi', 'mail.gandi.net', '_mailcust.gandi.net', 'gm1 gm2 gm3'),
  provider('OVHcloud', 'mail.ovh.net', 'mx.ovh.com'),
  provider('Namecheap Private Email', 'privateemail.com', 'spf.privateemail.com', 'default privateemail'),
  provider('Cloudflare Email Routing', 'mx.cloudflare.net', '_spf.mx.cloudflare.net', 'cf2024-1'),
  provider('Mailgun', 'mailgun.org', 'mailgun.org', 'k1 krs mailo mx pic smtp'),
  provider('Amazon SES', '', 'amazonses.com'),
  provider('SendGrid', '', 'sendgrid.net', 's1 s2 smtpapi'),
  provider('Mailchimp', '', 'servers.mcsv.net', 'k1 k2 k3'),
  provider('Mandrill', '', 'spf.mandrillapp.com', 'mandrill mte1 mte2'),
  provider('Brevo', '', 'spf.brevo.com', 'brevo1 brevo2 mail'),
  provider('Mailjet', '', 'spf.mailjet.com', 'mailjet'),
  provider('Zendesk', '', 'mail.zendesk.com', 'zendesk1 zendesk2'),
];

/** Tried for every domain: the defaults of mail servers, hosting panels and the largest services. */
export const COMMON_SELECTORS = `
  default dkim mail email smtp mx key key1 key2 dk dkim1 dkim2 selector selector1 selector2 google s1 s2 s1024 s2048
  k1 k2 k3 m1 x fm1 fm2 fm3 protonmail sig1 zoho zmail mandrill mailjet zendesk1 zendesk2 cm mxvault resend brevo1
`
  .trim()
  .split(/\s+/);
