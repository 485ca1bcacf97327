/** Public keys whose private halves were never kept. */
export const DKIM_KEYS = {
  rsa512:
    'MFwwDQYJKoZIhvcNAQEBBQADSwAwSAJBAMp11aHQAy4rVt2rXbEDiBukdCzqbX6rkuVEObvm6Jtp8BszBPnd6tI+PK6MIOtHL4O+Vm03jNWSP/gohWdP0/kCAwEAAQ==',
  rsa1024:
    'MIGfMA0GCSqGSIb3DQEBAQUAA4GNADCBiQKBgQDWEXEfMSiAodoxyx9Bnx2ZMzQveTOv1J1QbqIFyMmzlild138zRe1cMAS4UNh6QPQXOQxP1X0M4blkMNu3F4/N4/KHyRCH6Bn3cC5Ne4onwSkY75Sa4feUYDqwOAGgsHHpkYF0q5hJoiCJ48mdE2qSQwoPDrhV5WLoVh42IogErQIDAQAB',
  rsa2048:
    'MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEAr2hrPo1Kpgh8T3mkkkg9tSIVUOZmDpZpmX9oifaGIfXKxIESV55hFHYNpauyLLuaX++yLduqEf7xKLg+rh0FeIG0OMeJKR/hi4645ojFn+Q2ZHykFsee1NgaDYYDr1+rteceduU/QzblajDDcuhLtiayl5YgN8LmwFUewqlU9l2ujZgr7NvaOdHK/Wcc7+BoVhXKmbPz8gAzca4TxH1H0smOtip6vWIg5f2n+BYSMALWZExjFtD0XAjr8lYxcHuPOxQltPzKemWbSFvj2jQybQcQFNDVYFE/0mgFPDJDiEHkcR/yichEFCh0gIJ7V38hXkmqE9nRibcHezjEt2kSUwIDAQAB',
};

/** Zone text for a key record. */
export const dkimRecord = (selector: string, key: string, tags = 'v=DKIM1; k=rsa'): string =>
  `${selector}._domainkey TXT "${`${tags}; p=${key}`.replace(/.{250}(?=.)/g, '$&" "')}"`;
